/* A chain of empty kernels of one item, each ordered after the one before. */
#ifndef BENCH_CHAIN_H
#define BENCH_CHAIN_H

#include "bench.h"

typedef struct chain_problem {
    uint32_t *counter;
    size_t length;
} chain_problem;

/* Empty kernels leave nothing to check, so on the checked run alone they count themselves. */
static inline uint32_t *chain_counter(const bench_call *call) {
    return call->checked ? ((const chain_problem *)call->problem)->counter : NULL;
}

BENCH_API void chain_cuda(bench_call *call);
BENCH_API void chain_openmp(bench_call *call);

#endif
