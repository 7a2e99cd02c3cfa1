/* The triad: a = b + scale * c. */
#ifndef BENCH_TRANSFORM_H
#define BENCH_TRANSFORM_H

#include "bench.h"

typedef struct triad_problem {
    float *a;
    const float *b, *c;
    float scale;
    size_t n;
} triad_problem;

BENCH_API void triad_cub(bench_call *call);
BENCH_API void triad_openmp_target(bench_call *call);
BENCH_API void triad_openmp_simd(bench_call *call);

#endif
