/* The exact sum of x, or dot product of x and y. The peers add with rounding errors. */
#ifndef BENCH_EXACT_H
#define BENCH_EXACT_H

#include "bench.h"

typedef struct exact_problem {
    bench_type type; /* f32 or f64 */
    void *result;
    const void *x, *y; /* y is NULL for a sum */
    size_t n;
    const void *exact; /* the right result, on the host */
} exact_problem;

BENCH_API void plain_total_cub(bench_call *call);
BENCH_API void plain_total_openmp(bench_call *call); /* of f64, on the host */

BENCH_API void reproducible_sum_cub(bench_call *call);

#ifdef BENCH_HAVE_NEW_CUB
#define REPRODUCIBLE_SUM_CUB reproducible_sum_cub
#else
#define REPRODUCIBLE_SUM_CUB NULL
#endif

#endif
