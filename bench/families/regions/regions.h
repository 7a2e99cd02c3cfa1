/* Target regions that a launch made for streaming loops could slow down. They have no targets: each
 * is to be compared with itself, under both values of FERRY_REGIONS. */
#ifndef BENCH_REGIONS_H
#define BENCH_REGIONS_H

#include "bench.h"

/* ---- Many registers ---- */

typedef struct registers_problem {
    uint64_t *out;
    const uint64_t *seeds;
    int n, rounds;
} registers_problem;

#ifdef __CUDACC__
#define REGISTERS_FUNCTION static __device__
#else
#define REGISTERS_FUNCTION static inline
#endif

/* Every word is live through every round, which takes 80 of a GPU's registers. */
REGISTERS_FUNCTION uint64_t registers_stir(uint64_t seed, int rounds) {
    enum { words = 40 };
    uint64_t state[words];
#pragma unroll
    for (unsigned k = 0; k < words; k++) {
        state[k] = seed + k;
    }
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (unsigned k = 0; k < words; k++) {
            state[k] = state[k] * 0x9E3779B97F4A7C15 + (state[(k + 1) % words] >> 29);
        }
    }
    uint64_t result = 0;
#pragma unroll
    for (unsigned k = 0; k < words; k++) {
        result ^= state[k];
    }
    return result;
}

BENCH_API void registers_cuda(bench_call *call);

/* ---- A matrix times a vector ---- */

typedef struct sparse_problem {
    double *y;
    const int *starts, *columns; /* compressed rows */
    const double *values, *x;
    int rows;
} sparse_problem;

typedef struct nest_problem {
    double *y;
    const double *matrix, *x;
    int rows, columns;
} nest_problem;

enum { sparse_row_widths = 4 };

BENCH_API void sparse_cuda(bench_call *call);
BENCH_API void nest_cuda(bench_call *call);

/* ---- Pageable arrays that go to the device and back: y = 2 * x ---- */

typedef struct transfers_problem {
    double *y;
    const double *x;
    int n;
} transfers_problem;

BENCH_API void transfers_cuda(bench_call *call);

#endif
