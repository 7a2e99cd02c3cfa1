/* Allocations and frees beside those of another pool. */
#ifndef BENCH_POOL_H
#define BENCH_POOL_H

#include "bench.h"

typedef struct pool_allocator {
    void *(*allocate)(bench_call *call, size_t bytes);
    void (*release)(bench_call *call, void *block);
    void (*wait)(bench_call *call);
    void (*trim)(bench_call *call); /* after a wait, it gives all that is free back to the driver */
    bool is_foreign;                /* Ferry's copies need its blocks registered */
} pool_allocator;

BENCH_API pool_allocator pool_of_ferry(void);

/* Frees and allocations among a number of live blocks. Each turn frees two blocks at random and
 * allocates their sizes again, exchanged, so a pool is warm after the first run. */
typedef struct pool_problem {
    const uint32_t *random; /* on the host */
    uint32_t *marks;        /* read back from each block of the checked run's turns */
    size_t live, turns, largest;
} pool_problem;

BENCH_API void pool_churn(bench_call *call, pool_allocator allocator);
BENCH_API void pool_cuda(bench_call *call);

/* A series of sizes that the pool has not just freed. */
typedef struct pool_series_problem {
    const size_t *sizes;
    uint32_t *marks; /* read back from the end of each block of the checked run */
    size_t count;
    bool keeps; /* all stay live until after the run; otherwise each is freed at once */
} pool_series_problem;

BENCH_API void pool_series(bench_call *call, pool_allocator allocator);
BENCH_API void pool_series_cuda(bench_call *call);

#endif
