/* What a barrier costs each item on a CPU, against a call to a function that is not inlined. */
#include "bench.h"

#include <ferry/ferry.h>

enum { group_size = 256, barriers_each = group_size };

typedef struct barrier_problem {
    uint32_t *out;
    const uint32_t *in;
    size_t items;
} barrier_problem;

/* Each value goes once round its group and gains 1 at each step, which needs every barrier. */
static inline void pass_round(ferry_item it, uint32_t *out, const uint32_t *in) {
    FERRY_SHARED uint32_t slots[2][group_size];
    unsigned rank = ferry_local_rank(it);
    uint32_t value = in[ferry_global_id(it, 0)];
    for (unsigned step = 0; step < barriers_each; step++) {
        slots[step % 2][rank] = value;
        ferry_barrier(it);
        value = slots[step % 2][(rank + 1) % group_size] + 1;
    }
    out[ferry_global_id(it, 0)] = value;
}
FERRY_GROUP_KERNEL(pass_round, uint32_t *, const uint32_t *);

static void barrier_ferry(bench_call *call) {
    const barrier_problem *p = call->problem;
    ferry_range range = {.dims = 1, .global = {p->items}, .local = {group_size}};
    bench_require(pass_round_launch(call->queue, range, p->out, p->in));
}

/* The empty statement keeps the compiler from working out what a loop of calls comes to. */
__attribute__((noinline, aligned(64))) static uint32_t plus_one(uint32_t value) {
    __asm__ volatile("");
    return value + 1;
}

/* Ferry and this loop both take omp_get_max_threads() threads. */
static void barrier_calls(bench_call *call) {
    barrier_problem p = *(const barrier_problem *)call->problem;
#pragma omp parallel for firstprivate(p)
    for (size_t i = 0; i < p.items; i++) {
        uint32_t value = p.in[i];
        for (unsigned step = 0; step < barriers_each; step++) {
            value = plus_one(value);
        }
        p.out[i] = value;
    }
}

static void run_barrier(bench_session *session, const bench_case *self) {
    size_t items = self->size / barriers_each;
    bench_input in = bench_random(session, BENCH_U32, items, 0);
    barrier_problem problem = {bench_device_array(session, items, sizeof(uint32_t)), in.device,
                               items};
    uint32_t *expected = bench_host_array(session, items, sizeof *expected);
    for (size_t i = 0; i < items; i++) {
        expected[i] = ((const uint32_t *)in.host)[i] + barriers_each;
    }

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = barrier_ferry,
        .peers = {{"function call", BENCH_HOST_THREADS, barrier_calls, .target = self->target}},
        .outputs = {{problem.out, expected, items, BENCH_U32, 0}},
    };
    bench_compare(session, &comparison);
}

/* A size is the items times the barriers that each passes, and makes whole groups. */
static const bench_case cases[] = {
    {"barrier", run_barrier, BENCH_U32, BENCH_ON_CPU, BENCH_POW2(25), BENCH_POW2(18),
     BENCH_TIME(25)},
};
BENCH_FAMILY(cases);
