#include "sort.h"

#include <ferry/sort.h>

static void sort_ferry(bench_call *call) {
    const sort_problem *p = call->problem;
    if (p->type == BENCH_F64) {
        bench_require(ferry_sort_pairs_f64(call->queue, p->keys_out, p->values_out, p->keys_in,
                                           p->values_in, p->n, sizeof(uint64_t)));
    } else if (p->values_out != NULL) {
        bench_require(ferry_sort_pairs_u32(call->queue, p->keys_out, p->values_out, p->keys_in,
                                           p->values_in, p->n, sizeof(uint32_t)));
    } else if (p->type == BENCH_U32) {
        bench_require(ferry_sort_u32(call->queue, p->keys_out, p->keys_in, p->n));
    } else {
        bench_require(ferry_sort_u64(call->queue, p->keys_out, p->keys_in, p->n));
    }
}

static void run_keys(bench_session *session, const bench_case *self) {
    sort_compare(session, self, SORT_RANDOM, false, sort_ferry, (bench_peer){0});
}

static void run_pairs(bench_session *session, const bench_case *self) {
    sort_compare(session, self, SORT_RANDOM, true, sort_ferry, (bench_peer){0});
}

static void run_sorted(bench_session *session, const bench_case *self) {
    sort_compare(session, self, SORT_SORTED, false, sort_ferry, (bench_peer){0});
}

static void run_equal(bench_session *session, const bench_case *self) {
    sort_compare(session, self, SORT_EQUAL, false, sort_ferry, (bench_peer){0});
}

static void run_zipf(bench_session *session, const bench_case *self) {
    sort_compare(session, self, SORT_ZIPF, false, sort_ferry, (bench_peer){0});
}

static void run_copies(bench_session *session, const bench_case *self) {
    sort_compare(session, self, SORT_COPIES, false, sort_ferry, (bench_peer){0});
}

static void run_low(bench_session *session, const bench_case *self) {
    sort_compare(session, self, SORT_LOW_ENTROPY, false, sort_ferry, (bench_peer){0});
}

enum { quick = 100003 };

static const bench_case cases[] = {
    {"sort/u32", run_keys, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.4)},
    {"sort/pairs", run_pairs, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.25)},
    {"sort/u64", run_keys, BENCH_U64, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.7)},
    {"sort/pairs/f64", run_pairs, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.5)},
    {"sort/sorted", run_sorted, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.0)},
    {"sort/equal", run_equal, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.0)},
    {"sort/low-entropy", run_low, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.0)},
    {"sort/zipf", run_zipf, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.0)},
    {"sort/copies", run_copies, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.0)},
    {"sort/sorted/u64", run_sorted, BENCH_U64, BENCH_ON_GPU, BENCH_POW2(26), quick,
     BENCH_SPEED(1.0)},
    {"sort/low-entropy/u64", run_low, BENCH_U64, BENCH_ON_GPU, BENCH_POW2(26), quick,
     BENCH_SPEED(1.0)},
    {"sort/copies/u64", run_copies, BENCH_U64, BENCH_ON_GPU, BENCH_POW2(26), quick,
     BENCH_SPEED(1.0)},
    {"sort/sizes", run_keys, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(10), 33, BENCH_SPEED(1.0)},
    {"sort/sizes", run_keys, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(16), 1025, BENCH_SPEED(1.0)},
    {"sort/sizes", run_keys, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(20), 4099, BENCH_SPEED(1.5)},
    {"sort/sizes", run_keys, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(24), 16385, BENCH_SPEED(1.0)},
    {"sort/pairs/sizes", run_pairs, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(10), 33, BENCH_SPEED(1.0)},
    {"sort/pairs/sizes", run_pairs, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(16), 1025,
     BENCH_SPEED(1.0)},
    {"sort/pairs/sizes", run_pairs, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(20), 4099,
     BENCH_SPEED(1.3)},
    {"sort/pairs/sizes", run_pairs, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(24), 16385,
     BENCH_SPEED(1.0)},
    {"sort/u32", run_keys, BENCH_U32, BENCH_ON_CPU, BENCH_POW2(24), quick, BENCH_SPEED(1.0)},
    {"sort/u64", run_keys, BENCH_U64, BENCH_ON_CPU, BENCH_POW2(24), quick, BENCH_SPEED(1.0)},
    {"sort/low-entropy", run_low, BENCH_U32, BENCH_ON_CPU, BENCH_POW2(24), quick, BENCH_SPEED(1.0)},
};
BENCH_FAMILY(cases);
