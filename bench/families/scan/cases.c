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

static void scan_ferry(bench_call *call) {
    bench_require(enqueue(call->queue, call->problem));
}

static void *on_device(bench_session *session, const void *host, size_t count, size_t elem_size) {
    void *device = bench_device_array(session, count, elem_size);
    bench_copy(session, device, host, count * elem_size);
    return device;
}

/* Cuts the input into runs, and returns their offsets on the host. */
static const size_t *cut_into_runs(bench_session *session, scan_problem *p, size_t mean) {
    const uint32_t *random = bench_random(session, BENCH_U32, p->n, 0).host;
    size_t tiny = p->n / 64, most = mean == SCAN_SKEWED ? tiny + 1 : p->n / mean * 2 + 16;
    size_t *offsets = bench_host_array(session, most + 1, sizeof *offsets), runs = 0;
    for (offsets[0] = 0; offsets[runs] < p->n; runs++) {
        size_t skewed = runs == tiny / 2 ? p->n - tiny / 2 : random[runs] % 2;
        size_t length = mean == SCAN_SKEWED ? skewed : 1 + random[runs] % (2 * mean - 1);
        bool is_last = runs + 1 == most || offsets[runs] + length > p->n;
        offsets[runs + 1] = is_last ? p->n : offsets[runs] + length;
    }
    p->segments = runs;
    return offsets;
}

static void give_offsets(bench_session *session, scan_problem *p, const size_t *offsets) {
    int *narrow = bench_host_array(session, p->segments + 1, sizeof *narrow);
    for (size_t i = 0; i <= p->segments; i++) {
        narrow[i] = (int)offsets[i];
    }
    p->offsets = on_device(session, offsets, p->segments + 1, sizeof *offsets);
    p->narrow_offsets = on_device(session, narrow, p->segments + 1, sizeof *narrow);
}

static void give_keys(bench_session *session, scan_problem *p, const size_t *offsets) {
    uint32_t *keys = bench_host_array(session, p->n, sizeof *keys);
#pragma omp parallel for
    for (size_t run = 0; run < p->segments; run++) {
        for (size_t i = offsets[run]; i < offsets[run + 1]; i++) {
            keys[i] = (uint32_t)run;
        }
    }
    p->keys = on_device(session, keys, p->n, sizeof *keys);
}

static void expect_keys(bench_session *session, scan_problem *p, bench_output *outputs) {
    uint32_t *numbers = bench_host_array(session, p->segments, sizeof *numbers);
    for (size_t run = 0; run < p->segments; run++) {
        numbers[run] = (uint32_t)run;
    }
    p->keys_out = bench_device_array(session, p->n, sizeof *p->keys_out);
    p->runs = bench_device_array(session, 1, sizeof *p->runs);
    outputs[0] = (bench_output){p->keys_out, numbers, p->segments, BENCH_U32, 0};
    outputs[1] = (bench_output){p->runs, &p->segments, 1, BENCH_U64, 0};
}

static bench_output expect_of_runs(bench_session *session, const scan_problem *p,
                                   const uint32_t *in, const size_t *offsets) {
    size_t count = p->algorithm == SCAN_BY_KEY ? p->n : p->segments;
    uint32_t *expected = bench_host_array(session, count, sizeof *expected);
#pragma omp parallel for
    for (size_t run = 0; run < p->segments; run++) {
        uint32_t total = 0;
        for (size_t i = offsets[run]; i < offsets[run + 1]; i++) {
            total += in[i];
            if (p->algorithm == SCAN_BY_KEY) {
                expected[i] = total;
            }
        }
        if (p->algorithm != SCAN_BY_KEY) {
            expected[run] = total;
        }
    }
    return (bench_output){p->out, expected, count, BENCH_U32, 0};
}

static bench_output expect_scan(bench_session *session, const scan_problem *p, const void *in) {
    void *expected = bench_host_array(session, p->n, bench_type_size(p->type));
    uint64_t whole = 0;
    long double real = 0;
    for (size_t i = 0; i < p->n; i++) {
        if (p->type == BENCH_U64) {
            whole += ((const uint64_t *)in)[i];
            ((uint64_t *)expected)[i] = whole;
        } else if (p->type == BENCH_U32) {
            uint32_t x = ((const uint32_t *)in)[i];
            whole += x;
            ((uint32_t *)expected)[i] = (uint32_t)whole - (p->algorithm == SCAN_EXCLUSIVE ? x : 0);
        } else {
            real += bench_load(p->type, in, i);
            bench_store(p->type, expected, i, (double)real);
        }
    }
    /* A serial peer rounds n totals near sqrt(n), whose errors add up like a random walk. */
    return (bench_output){p->out, expected, p->n, p->type,
                          (double)p->n * bench_type_epsilon(p->type)};
}

void scan_compare(bench_session *session, const bench_case *self, scan_algorithm algorithm,
                  size_t mean_run, bench_peer further) {
    size_t size = bench_type_size(self->type), n = self->size;
    bench_input in = bench_random(session, self->type, n, 0);
    scan_problem p = {algorithm, self->type, bench_device_array(session, n, size), in.device,
                      .n = n};
    bench_comparison comparison = {.problem = &p,
                                   .ferry = scan_ferry,
                                   .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(scan_cub),
                                              self->target, algorithm == SCAN_INCLUSIVE ? 2 : 1},
                                             {"Thrust OpenMP", BENCH_HOST_THREADS,
                                              BENCH_CUDA(scan_thrust), .target = self->target},
                                             further},
                                   .bytes = n * size};
    if (algorithm == SCAN_INCLUSIVE || algorithm == SCAN_EXCLUSIVE) {
        comparison.outputs[0] = expect_scan(session, &p, in.host);
    } else {
        const size_t *offsets = cut_into_runs(session, &p, mean_run);
        (algorithm == SEGMENTED_REDUCE ? give_offsets : give_keys)(session, &p, offsets);
        comparison.outputs[0] = expect_of_runs(session, &p, in.host, offsets);
        comparison.bytes += p.keys != NULL ? n * sizeof *p.keys : p.segments * sizeof *offsets;
    }
    if (algorithm == REDUCE_BY_KEY) {
        expect_keys(session, &p, &comparison.outputs[1]);
    }
    comparison.bytes += (comparison.outputs[0].count + comparison.outputs[1].count) * size;
    bench_compare(session, &comparison);
}

#define RUN(name, algorithm, mean_run)                                                             \
    static void name(bench_session *session, const bench_case *self) {                             \
        scan_compare(session, self, algorithm, mean_run, (bench_peer){0});                         \
    }

RUN(run_inclusive, SCAN_INCLUSIVE, 0)
RUN(run_exclusive, SCAN_EXCLUSIVE, 0)
RUN(scan_keys, SCAN_BY_KEY, 16)
RUN(reduce_short_runs, REDUCE_BY_KEY, 4)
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
    {"by_key/scan/16", scan_keys, ON_GPU(BENCH_U32, 28, 0.9)},
    {"by_key/reduce/4", reduce_short_runs, ON_GPU(BENCH_U32, 28, 0.9)},
    {"by_key/reduce/256", reduce_long_runs, ON_GPU(BENCH_U32, 28, 0.9)},
    {"segments/reduce/256", reduce_short, ON_GPU(BENCH_U32, 28, 0.9)},
    {"segments/reduce/16384", reduce_long, ON_GPU(BENCH_U32, 28, 0.9)},
    {"segments/reduce/skewed", reduce_skewed, ON_GPU(BENCH_U32, 26, 0.9)},
    {"scan/u32", run_inclusive, ON_CPU(BENCH_U32)},
    {"scan/f64", run_inclusive, ON_CPU(BENCH_F64)},
    {"by_key/scan/16", scan_keys, ON_CPU(BENCH_U32)},
    {"by_key/reduce/256", reduce_long_runs, ON_CPU(BENCH_U32)},
};
BENCH_FAMILY(cases);
