/* The sum, and the inclusive running sum, of each tile of an array. A group takes one tile, and
 * each of its items a few elements in a row. */
#ifndef BENCH_COLLECTIVES_H
#define BENCH_COLLECTIVES_H

#include "bench.h"

enum { collective_group = 256, collective_several = 4 };

typedef struct collective_problem {
    bench_type type; /* i32 or f32 */
    void *out;
    const void *in;
    size_t tiles;
    bool scan;
    unsigned each; /* elements for an item: 1 or collective_several */
} collective_problem;

enum { cub_block_algorithms = 3 };

BENCH_API void collective_cub(bench_call *call);

#endif
