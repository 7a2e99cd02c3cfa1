/* The inputs of each algorithm, and what it must give. */
#include "scan.h"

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
                  size_t mean_run, bench_function ferry, bench_peer further) {
    size_t size = bench_type_size(self->type), n = self->size;
    bench_input in = bench_random(session, self->type, n, 0);
    scan_problem p = {algorithm, self->type, bench_device_array(session, n, size), in.device,
                      .n = n};
    bench_comparison comparison = {
        .problem = &p,
        .ferry = ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(scan_cub), self->target,
                   .variants = algorithm == SCAN_INCLUSIVE ? 2 : 1},
                  BENCH_ONEDPL(BENCH_CPU_PEER(scan_onedpl), self->target),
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

    /* The tolerance of a long float scan is as large as the total of a tile. */
    scan_problem whole = p;
    bench_comparison exact = {.problem = &whole};
    if (self->type == BENCH_F32) {
        bench_input numbers = bench_whole_floats(session, n, 128, 0);
        whole.in = numbers.device;
        exact.outputs[0] = expect_scan(session, &whole, numbers.host);
        exact.outputs[0].tolerance = 0;
        comparison.second_check = &exact;
    }
    bench_compare(session, &comparison);
}
