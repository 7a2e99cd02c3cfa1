/* Compactions of u32 values, each of which keeps about half. */
#ifndef BENCH_SELECT_H
#define BENCH_SELECT_H

#include "bench.h"

typedef enum select_kind {
    select_odd,
    select_flagged,
    select_partition, /* by flags */
    select_unique,
    select_run_lengths
} select_kind;

typedef struct select_problem {
    select_kind kind;
    uint32_t *out;
    size_t *lengths, *count;
    const uint32_t *in;
    const uint8_t *flags;
    size_t n;
} select_problem;

BENCH_API void select_cub(bench_call *call);
BENCH_API void select_onedpl(bench_call *call);

#endif
