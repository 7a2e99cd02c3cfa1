/* Counts of f32 values in [-1, 1), or of u32 values in [0, 2^24), in bins of one width. */
#ifndef BENCH_HISTOGRAM_H
#define BENCH_HISTOGRAM_H

#include "bench.h"

enum { histogram_keys = 1 << 24 };

typedef struct histogram_problem {
    bench_type type;
    uint64_t *counts;
    const void *in;
    const float *edges; /* NULL, unless the bins are to be found by searching these */
    size_t n, bins;
} histogram_problem;

BENCH_API void histogram_cub(bench_call *call);

#endif
