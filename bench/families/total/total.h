/* A sum of doubles that the host waits for, written as a program's own OpenMP loop. */
#ifndef BENCH_TOTAL_H
#define BENCH_TOTAL_H

#include "bench.h"

typedef struct total_problem {
    double *totals; /* pinned; one for each repeat */
    const double *device, *mapped;
    size_t n, repeats;
} total_problem;

enum { total_ways_to_host = 2 };

/* Fills in `p`, and returns a comparison that lacks only its implementations. */
BENCH_API bench_comparison total_set_up(bench_session *session, total_problem *p, size_t n);

BENCH_API void total_openmp(bench_call *call);
BENCH_API void total_cub(bench_call *call);

#endif
