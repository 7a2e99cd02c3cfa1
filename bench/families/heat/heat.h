/* Many steps of examples/heat.h on a small square, where launches take most of the time. */
#ifndef BENCH_HEAT_H
#define BENCH_HEAT_H

#include "bench.h"

typedef struct heat_problem {
    double *u[2]; /* step s reads u[s % 2] and writes the other */
    const double *start;
    size_t n, steps;
} heat_problem;

/* The peers' step for the point at `v`, in the example's order of operations. */
#define HEAT_STEP(v, n) ((v)[0] + 0.2 * ((v)[-1] + (v)[1] + (v)[-(n)] + (v)[n] - 4 * (v)[0]))

enum { heat_block_shapes = 6 };

BENCH_API void heat_cuda_graph(bench_call *call);
BENCH_API void heat_cuda_early_graph(bench_call *call);
BENCH_API void heat_openmp_target(bench_call *call);
BENCH_API void heat_openmp_nowait(bench_call *call);
BENCH_API void heat_openmp_simd(bench_call *call);

#endif
