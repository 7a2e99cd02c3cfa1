/* Sorts of unsigned keys, alone or with 32-bit values. */
#ifndef BENCH_SORT_H
#define BENCH_SORT_H

#include "bench.h"

typedef struct sort_problem {
    bench_type type; /* of the keys: u32, or u64 if there are no values */
    void *keys_out;
    uint32_t *values_out; /* NULL for keys alone */
    const void *keys_in;
    const uint32_t *values_in;
    size_t n;
} sort_problem;

/* All but random keys are u32. */
typedef enum sort_input { SORT_RANDOM, SORT_SORTED, SORT_EQUAL, SORT_LOW_ENTROPY } sort_input;

/* Compares `ferry` with CUB on a GPU or with Thrust on a CPU, and with one `more` peer. */
BENCH_API void sort_compare(bench_session *session, const bench_case *self, sort_input kind,
                            bool has_values, bench_function ferry, bench_peer more);

BENCH_API void sort_cub(bench_call *call);
BENCH_API void sort_thrust(bench_call *call);
BENCH_API void sort_libstdcxx(bench_call *call);

#endif
