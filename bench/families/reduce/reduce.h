/* The sum of x, the place of its least element, and the dot product of x and y. */
#ifndef BENCH_REDUCE_H
#define BENCH_REDUCE_H

#include "bench.h"

typedef struct reduce_problem {
    bench_type type; /* f32, f64 or i32 for a sum; f32 for a dot product */
    void *result;
    const void *x, *y;
    size_t n;
} reduce_problem;

BENCH_API void sum_cub(bench_call *call);
BENCH_API void sum_openmp_target(bench_call *call);
BENCH_API void sum_openmp_simd(bench_call *call);
/* The result is an index, as a size_t, and then the value. */
BENCH_API void argmin_cub(bench_call *call);
BENCH_API void dot_cub(bench_call *call);
BENCH_API void dot_openmp_target(bench_call *call);
BENCH_API void dot_openmp_simd(bench_call *call);

#endif
