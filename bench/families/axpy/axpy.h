/* Steps of y += a * x, written as a program's own OpenMP loops or as Ferry's kernels. */
#ifndef BENCH_AXPY_H
#define BENCH_AXPY_H

#include "bench.h"

typedef struct axpy_arrays {
    float *y;
    const float *x;
} axpy_arrays;

typedef struct axpy_problem {
    axpy_arrays device, mapped;
    const float *start; /* of y */
    float a;
    const float *table; /* on the host; if not NULL, item i takes its factor from here */
    size_t n, steps;
} axpy_problem;

enum { axpy_table_length = 16, axpy_block_shapes = 5 };

/* Fills in the arrays of `p`, and returns a comparison that lacks only its implementations. */
BENCH_API bench_comparison axpy_set_up(bench_session *session, axpy_problem *p);

BENCH_API void axpy_blocking(bench_call *call);
BENCH_API void axpy_with_token(bench_call *call);
BENCH_API void axpy_with_kernel(bench_call *call);
BENCH_API void axpy_with_table(bench_call *call);

BENCH_API void axpy_cuda(bench_call *call);
BENCH_API void axpy_cuda_blocking(bench_call *call);
BENCH_API void axpy_cuda_graph(bench_call *call);
/* These two use programmatic dependent launch. */
BENCH_API void axpy_cuda_early(bench_call *call);
BENCH_API void axpy_cuda_early_graph(bench_call *call);
BENCH_API void axpy_cub(bench_call *call);

#endif
