/* Frees and allocations among a number of live blocks. Each turn frees two blocks at random and
 * allocates their sizes again, exchanged, so a pool is warm after the first run. */
#ifndef BENCH_POOL_H
#define BENCH_POOL_H

#include "bench.h"

typedef struct pool_problem {
    const uint32_t *random; /* on the host */
    uint32_t *marks;        /* read back from each block of the checked run's turns */
    size_t live, turns, largest;
} pool_problem;

typedef struct pool_allocator {
    void *(*allocate)(bench_call *call, size_t bytes);
    void (*release)(bench_call *call, void *block);
} pool_allocator;

BENCH_API void pool_churn(bench_call *call, pool_allocator allocator);
BENCH_API void pool_cuda(bench_call *call);

#endif
