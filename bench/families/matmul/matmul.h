/* The tiled matrix product of examples/matmul.h. */
#ifndef BENCH_MATMUL_H
#define BENCH_MATMUL_H

#include "bench.h"

/* The peer's tile, which must be the example's. */
enum { matmul_peer_side = 16, matmul_peer_patch = 4 };

typedef struct matmul_problem {
    float *c;
    const float *a, *b; /* m x k and k x n, column-major */
    size_t m, n, k;
} matmul_problem;

enum { matmul_launch_bounds = 3 };

BENCH_API void matmul_cuda(bench_call *call);

#endif
