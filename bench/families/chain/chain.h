/* A chain of empty kernels of one item, each ordered after the one before. */
#ifndef BENCH_CHAIN_H
#define BENCH_CHAIN_H

#include "bench.h"

typedef struct chain_problem {
    uint32_t *counter;
    size_t length;
    bool testing; /* the timed kernels test their argument, so Ferry's also test their range */
} chain_problem;

static inline bool chain_is_empty(const bench_call *call) {
    return !call->checked && !((const chain_problem *)call->problem)->testing;
}

/* Empty kernels leave nothing to check, so on the checked run alone they count themselves. */
static inline uint32_t *chain_counter(const bench_call *call) {
    return call->checked ? ((const chain_problem *)call->problem)->counter : NULL;
}

/* A graph's arguments are fixed, so the checked run must record another, whose kernels count. */
static inline void chain_drop_empty_graph(bench_call *call) {
    if (call->checked) {
        call->release(call->scratch);
        call->scratch = NULL;
    }
}

BENCH_API void chain_cuda(bench_call *call);
BENCH_API void chain_cuda_graph(bench_call *call);
BENCH_API void chain_openmp_nowait(bench_call *call);
BENCH_API void chain_openmp_blocking(bench_call *call);

#endif
