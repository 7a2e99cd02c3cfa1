/* Adjacent differences, gather, scatter, iota and bounds, on uint32_t elements. */
#ifndef BENCH_INDEXED_H
#define BENCH_INDEXED_H

#include "bench.h"

typedef enum indexed_work {
    INDEXED_DIFFERENCE,
    INDEXED_DIFFERENCE_IN_PLACE,
    INDEXED_GATHER,
    INDEXED_SCATTER,
    INDEXED_IOTA,
    INDEXED_LOWER_BOUND,
    INDEXED_UPPER_BOUND
} indexed_work;

typedef struct indexed_problem {
    indexed_work work;
    void *out;            /* of size_t for bounds */
    const uint32_t *in;   /* for bounds, the sorted array */
    const uint32_t *keys; /* the indices, or the values to search for */
    size_t in_count, n;
} indexed_problem;

BENCH_API void difference_cub(bench_call *call);
BENCH_API void indexed_thrust_cuda(bench_call *call);
BENCH_API void indexed_onedpl(bench_call *call);

#endif
