/* The tiled transpose of examples/transpose.h. */
#ifndef BENCH_TRANSPOSE_H
#define BENCH_TRANSPOSE_H

#include "bench.h"

/* The peers' tile, which must be the example's. */
enum { transpose_peer_tile = 64, transpose_peer_columns = 4 };

typedef struct transpose_problem {
    float *out;
    const float *in;
    size_t rows, cols; /* of `in`, which is column-major */
    struct transpose_pocl *pocl;
} transpose_problem;

BENCH_API void transpose_cuda(bench_call *call);

/* Builds PoCL's kernel and gives it the problem's arrays. NULL if there is no PoCL. */
BENCH_API struct transpose_pocl *transpose_pocl_open(const transpose_problem *problem);
BENCH_API void transpose_pocl_run(bench_call *call);
BENCH_API void transpose_pocl_close(struct transpose_pocl *pocl);

#endif
