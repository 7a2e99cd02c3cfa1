#include "select.h"

#include <ferry/ferry.h>

#define FERRY_NAME keep_odd
#define FERRY_TYPE uint32_t
#define FERRY_PREDICATE(x) ((x) % 2 != 0)
#include <ferry/algo/select.h>

static void select_ferry(bench_call *call) {
    const select_problem *p = call->problem;
    ferry_queue *queue = call->queue;
    switch (p->kind) {
    case select_odd:
        bench_require(keep_odd(queue, p->out, p->count, p->in, p->n));
        break;
    case select_flagged:
        bench_require(ferry_select(queue, p->out, p->count, p->in, p->flags, p->n));
        break;
    case select_partition:
        bench_require(ferry_partition(queue, p->out, p->count, p->in, p->flags, p->n));
        break;
    case select_unique:
        bench_require(ferry_unique(queue, p->out, p->count, p->in, p->n));
        break;
    case select_run_lengths:
        bench_require(ferry_run_length_encode(queue, p->out, p->lengths, p->count, p->in, p->n));
        break;
    }
}

/* Each element's lowest bit, as a flag or as a key whose runs average two elements. */
static inline void take_low_bit(ferry_item it, uint8_t *flags, uint32_t *keys, const uint32_t *in) {
    size_t i = ferry_global_id(it, 0);
    if (flags != NULL) {
        flags[i] = in[i] % 2;
    } else {
        keys[i] = in[i] % 2;
    }
}
FERRY_KERNEL(take_low_bit, uint8_t *, uint32_t *, const uint32_t *);

/* These references store without branching, so they need a spare cell and leave it written. */
static size_t expect_by_parity(uint32_t *out, const uint32_t *in, size_t n, uint32_t parity) {
    size_t count = 0;
    for (size_t i = 0; i < n; i++) {
        out[count] = in[i];
        count += in[i] % 2 == parity;
    }
    return count;
}

static size_t expect_runs(uint32_t *out, size_t *lengths, const uint32_t *in, size_t n) {
    size_t count = 0;
    size_t length = 0;
    for (size_t i = 0; i < n; i++) {
        bool ends = i + 1 == n || in[i] % 2 != in[i + 1] % 2;
        out[count] = in[i] % 2;
        length++;
        if (lengths != NULL) {
            lengths[count] = length;
        }
        count += ends;
        length *= !ends;
    }
    return count;
}

static void compare(bench_session *session, const bench_case *self, select_kind kind) {
    size_t n = self->size;
    bool by_runs = kind == select_unique || kind == select_run_lengths;
    bench_input random = bench_random(session, BENCH_U32, n, 0);
    uint8_t *flags = !by_runs && kind != select_odd ? bench_device_array(session, n, 1) : NULL;
    uint32_t *keys = by_runs ? bench_device_array(session, n, sizeof *keys) : NULL;
    if (kind != select_odd) {
        ferry_queue *queue = bench_queue(session, FERRY_QUEUE_BLOCKING);
        bench_require(take_low_bit_launch(queue, ferry_range_1d(n), flags, keys, random.device));
    }
    select_problem problem = {kind,
                              bench_device_array(session, n, sizeof(uint32_t)),
                              NULL,
                              bench_device_array(session, 1, sizeof(size_t)),
                              by_runs ? keys : random.device,
                              flags,
                              n};
    uint32_t *out = bench_host_array(session, n + 1, sizeof *out);
    size_t *lengths = NULL;
    if (kind == select_run_lengths) {
        problem.lengths = bench_device_array(session, n, sizeof *lengths);
        lengths = bench_host_array(session, n, sizeof *lengths);
    }
    size_t count = by_runs ? expect_runs(out, lengths, random.host, n)
                           : expect_by_parity(out, random.host, n, 1);
    size_t written =
        count + (kind == select_partition ? expect_by_parity(out + count, random.host, n, 0) : 0);
    size_t runs = lengths != NULL ? count : 0;
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = select_ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(select_cub), .target = self->target},
                  BENCH_ONEDPL(BENCH_CPU_PEER(select_onedpl), self->target)},
        .outputs = {{problem.count, &count, 1, BENCH_U64, 0},
                    {problem.out, out, written, BENCH_U32, 0},
                    {problem.lengths, lengths, runs, BENCH_U64, 0}},
        .bytes = (n + written) * sizeof *out + (flags != NULL ? n : 0) + runs * sizeof *lengths,
    };
    bench_compare(session, &comparison);
}

#define DEFINE_RUN(kind)                                                                           \
    static void run_##kind(bench_session *session, const bench_case *self) {                       \
        compare(session, self, select_##kind);                                                     \
    }
DEFINE_RUN(odd)
DEFINE_RUN(flagged)
DEFINE_RUN(partition)
DEFINE_RUN(unique)
DEFINE_RUN(run_lengths)

#define ROW(name, run, device, exponent, quick, speed)                                             \
    {name, run, BENCH_U32, BENCH_ON_##device, BENCH_POW2(exponent), quick, BENCH_SPEED(speed)}

static const bench_case cases[] = {
    ROW("select/u32", run_odd, GPU, 28, 100003, 1.08),
    ROW("select/flags/u32", run_flagged, GPU, 28, 100003, 1.08),
    ROW("partition/u32", run_partition, GPU, 28, 100003, 0.9),
    ROW("unique/u32", run_unique, GPU, 28, 100003, 0.9),
    ROW("run-lengths/u32", run_run_lengths, GPU, 28, 100003, 0.9),
    ROW("sweep/select/u32", run_odd, GPU, 10, 1, 1.0),
    ROW("sweep/select/u32", run_odd, GPU, 16, 33, 1.0),
    ROW("sweep/select/u32", run_odd, GPU, 20, 1025, 1.0),
    ROW("sweep/select/u32", run_odd, GPU, 24, 4099, 1.0),
    ROW("select/u32", run_odd, CPU, 24, 100003, 1.0),
    ROW("select/flags/u32", run_flagged, CPU, 24, 100003, 1.0),
    ROW("partition/u32", run_partition, CPU, 24, 100003, 1.0),
    ROW("unique/u32", run_unique, CPU, 24, 100003, 1.0),
    ROW("run-lengths/u32", run_run_lengths, CPU, 24, 100003, 1.0),
};
BENCH_FAMILY(cases);
