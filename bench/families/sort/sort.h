/* Sorts of keys, alone or with values of their width. */
#ifndef BENCH_SORT_H
#define BENCH_SORT_H

#include "bench.h"

typedef struct sort_problem {
    bench_type type; /* of the keys: u32; u64 if there are no values; f64 if there are */
    void *keys_out;
    void *values_out; /* NULL for keys alone */
    const void *keys_in;
    const void *values_in;
    size_t n;
} sort_problem;

/* All but random keys are unsigned. */
typedef enum sort_input {
    SORT_RANDOM,
    SORT_SORTED,
    SORT_EQUAL,
    SORT_LOW_ENTROPY, /* the AND of four random keys, which has about a third of their entropy */
    SORT_ZIPF,        /* scattered keys, of which the kth is as likely as 1 / k */
    SORT_COPIES       /* about 256 of each key, though every digit looks random */
} sort_input;

/* Compares `ferry` with CUB and one `more` peer on a GPU, or with IPS4o and vqsort on a CPU. */
BENCH_API void sort_compare(bench_session *session, const bench_case *self, sort_input kind,
                            bool has_values, bench_function ferry, bench_peer more);

BENCH_API void sort_cub(bench_call *call);
BENCH_API void sort_ips4o(bench_call *call);
BENCH_API void sort_vqsort(bench_call *call);

#endif
