/* Scans, and scans and reductions by key and by segments. */
#ifndef BENCH_SCAN_H
#define BENCH_SCAN_H

#include "bench.h"

typedef enum scan_algorithm {
    SCAN_INCLUSIVE,
    SCAN_EXCLUSIVE,
    SCAN_BY_KEY,
    REDUCE_BY_KEY,
    SEGMENTED_REDUCE
} scan_algorithm;

/* All are sums. Only SCAN_INCLUSIVE has other types than u32. */
typedef struct scan_problem {
    scan_algorithm algorithm;
    bench_type type;
    void *out;
    const void *in;
    size_t n;
    const uint32_t *keys;
    uint32_t *keys_out;
    size_t *runs;
    const size_t *offsets;
    const int *narrow_offsets; /* the same, as CUB prefers them */
    size_t segments;
} scan_problem;

/* In place of a mean length: one run has nearly all elements, among others that have 0 or 1. */
enum { SCAN_SKEWED = 0 };

/* Sets up a problem and compares `ferry` with its peers, and with `further` if that has a function.
 */
BENCH_API void scan_compare(bench_session *session, const bench_case *self,
                            scan_algorithm algorithm, size_t mean_run, bench_function ferry,
                            bench_peer further);

BENCH_API void scan_ferry(bench_call *call);
BENCH_API void scan_cub(bench_call *call);
BENCH_API void scan_onedpl(bench_call *call);

#endif
