#include "scan.h"

#include <ferry/by_key.h>
#include <ferry/scan.h>
#include <ferry/segments.h>

static ferry_status inclusive(ferry_queue *queue, const scan_problem *p) {
    switch (p->type) {
    case BENCH_F32:
        return ferry_scan_inclusive_f32(queue, p->out, p->in, p->n, FERRY_SUM);
    case BENCH_F64:
        return ferry_scan_inclusive_f64(queue, p->out, p->in, p->n, FERRY_SUM);
    case BENCH_U64:
        return ferry_scan_inclusive_u64(queue, p->out, p->in, p->n, FERRY_SUM);
    default:
        return ferry_scan_inclusive_u32(queue, p->out, p->in, p->n, FERRY_SUM);
    }
}

static ferry_status enqueue(ferry_queue *queue, const scan_problem *p) {
    switch (p->algorithm) {
    case SCAN_INCLUSIVE:
        return inclusive(queue, p);
    case SCAN_EXCLUSIVE:
        return ferry_scan_exclusive_u32(queue, p->out, p->in, p->n, FERRY_SUM);
    case SCAN_BY_KEY:
        return ferry_scan_inclusive_by_key_u32_u32(queue, p->out, p->keys, p->in, p->n, FERRY_SUM);
    case REDUCE_BY_KEY:
        return ferry_reduce_by_key_u32_u32(queue, p->keys_out, p->out, p->runs, p->keys, p->in,
                                           p->n, FERRY_SUM);
    default:
        return ferry_segmented_reduce_u32(queue, p->out, p->in, p->offsets, p->n, p->segments,
                                          FERRY_SUM);
    }
}

void scan_ferry(bench_call *call) {
    bench_require(enqueue(call->queue, call->problem));
}

#define RUN(name, algorithm, mean_run)                                                             \
    static void name(bench_session *session, const bench_case *self) {                             \
        scan_compare(session, self, algorithm, mean_run, scan_ferry, (bench_peer){0});             \
    }

RUN(run_inclusive, SCAN_INCLUSIVE, 0)
RUN(run_exclusive, SCAN_EXCLUSIVE, 0)
RUN(scan_keys, SCAN_BY_KEY, 16)
RUN(reduce_singles, REDUCE_BY_KEY, 1)
RUN(reduce_runs_of_2, REDUCE_BY_KEY, 2)
RUN(reduce_short_runs, REDUCE_BY_KEY, 4)
RUN(reduce_runs_of_7, REDUCE_BY_KEY, 7)
RUN(reduce_long_runs, REDUCE_BY_KEY, 256)
RUN(reduce_short, SEGMENTED_REDUCE, 256)
RUN(reduce_long, SEGMENTED_REDUCE, 16384)
RUN(reduce_skewed, SEGMENTED_REDUCE, SCAN_SKEWED)

#define ON_GPU(type, exponent, target)                                                             \
    type, BENCH_ON_GPU, BENCH_POW2(exponent), 20011, BENCH_SPEED(target)
#define ON_CPU(type) type, BENCH_ON_CPU, BENCH_POW2(24), 20011, BENCH_SPEED(1.0)

static const bench_case cases[] = {
    {"scan/u32", run_inclusive, ON_GPU(BENCH_U32, 28, 1.08)},
    {"scan/exclusive/u32", run_exclusive, ON_GPU(BENCH_U32, 28, 1.08)},
    {"scan/u64", run_inclusive, ON_GPU(BENCH_U64, 28, 1.08)},
    {"scan/f32", run_inclusive, ON_GPU(BENCH_F32, 28, 1.0)},
    {"scan/f64", run_inclusive, ON_GPU(BENCH_F64, 28, 1.0)},
    {"scan/sizes/u32", run_inclusive, ON_GPU(BENCH_U32, 10, 1.0)},
    {"scan/sizes/u32", run_inclusive, ON_GPU(BENCH_U32, 16, 1.0)},
    {"scan/sizes/u32", run_inclusive, ON_GPU(BENCH_U32, 20, 1.0)},
    {"scan/sizes/u32", run_inclusive, ON_GPU(BENCH_U32, 24, 1.0)},
    /* A number in a name is the mean length of a run or a segment. */
    {"by_key/scan/16", scan_keys, ON_GPU(BENCH_U32, 28, 1.0)},
    {"by_key/reduce/1", reduce_singles, ON_GPU(BENCH_U32, 28, 1.0)},
    {"by_key/reduce/2", reduce_runs_of_2, ON_GPU(BENCH_U32, 28, 1.0)},
    {"by_key/reduce/4", reduce_short_runs, ON_GPU(BENCH_U32, 28, 1.0)},
    {"by_key/reduce/7", reduce_runs_of_7, ON_GPU(BENCH_U32, 28, 1.1)},
    {"by_key/reduce/256", reduce_long_runs, ON_GPU(BENCH_U32, 28, 1.0)},
    {"segments/reduce/256", reduce_short, ON_GPU(BENCH_U32, 28, 0.9)},
    {"segments/reduce/16384", reduce_long, ON_GPU(BENCH_U32, 28, 0.9)},
    {"segments/reduce/skewed", reduce_skewed, ON_GPU(BENCH_U32, 26, 0.9)},
    {"scan/u32", run_inclusive, ON_CPU(BENCH_U32)},
    {"scan/f64", run_inclusive, ON_CPU(BENCH_F64)},
    {"by_key/scan/16", scan_keys, ON_CPU(BENCH_U32)},
    {"by_key/reduce/256", reduce_long_runs, ON_CPU(BENCH_U32)},
};
BENCH_FAMILY(cases);
