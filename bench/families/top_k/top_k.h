/* The k largest floats with their indices, and the float in one place of a sort. */
#ifndef BENCH_TOP_K_H
#define BENCH_TOP_K_H

#include "bench.h"

typedef struct top_k_problem {
    float *values;
    size_t *indices;
    bench_input in;
    size_t n, k;           /* for the nth element, k is its position */
    const float *expected; /* the values, on the host */
} top_k_problem;

/* The references take input on the host, with no NaN or -0. This one gives indices. */
BENCH_API void top_k_reference(size_t *indices, const float *in, size_t n, size_t k);
BENCH_API size_t top_k_reference_nth(const float *in, size_t n, size_t position);

/* Whether the outputs are the k largest, in any order and with any choice among equal ones. */
BENCH_API bool top_k_is_right_set(const bench_call *call);

BENCH_API void top_k_cub(bench_call *call);

#ifdef BENCH_HAVE_NEW_CUB
#define TOP_K_CUB top_k_cub
#else
#define TOP_K_CUB NULL
#endif

#endif
