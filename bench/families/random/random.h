/* Fills of random floats. */
#ifndef BENCH_RANDOM_H
#define BENCH_RANDOM_H

#include "bench.h"

typedef struct random_problem {
    float *out;
    size_t n; /* even, as cuRAND's normal numbers need */
    uint64_t seed;
    bool is_normal;
} random_problem;

enum { random_orderings = 3 };

BENCH_API void random_curand(bench_call *call);

/* Whether the output's mean, variance and correlation of neighbours are those of its kind. */
BENCH_API bool random_has_right_moments(const bench_call *call);

#endif
