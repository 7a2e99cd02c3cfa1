#include "histogram.h"

#include <ferry/ferry.h>
#include <ferry/histogram.h>

#include <string.h>

typedef enum key_pattern { uniform, sorted, all_equal, low_entropy } key_pattern;

static inline uint32_t key_at(key_pattern pattern, size_t i, size_t n) {
    uint64_t bits = (i + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    bits ^= bits >> 32;
    if (pattern == sorted) {
        return (uint32_t)(i * histogram_keys / n);
    }
    if (pattern == low_entropy) {
        bits &= bits >> 13 & bits >> 26 & bits >> 39; /* one bit in 16 is set */
    }
    return pattern == all_equal ? histogram_keys / 3 : (uint32_t)bits % histogram_keys;
}

/* Exact, so that every implementation finds the same bin. */
static inline float key_as_float(size_t key) {
    return (float)key * (2 / (float)histogram_keys) - 1;
}

static inline void write_key(ferry_item it, void *keys, bench_type type, key_pattern pattern) {
    size_t i = ferry_global_id(it, 0);
    uint32_t key = key_at(pattern, i, ferry_global_size(it, 0));
    ((uint32_t *)keys)[i] =
        type == BENCH_F32 ? __builtin_bit_cast(uint32_t, key_as_float(key)) : key;
}
FERRY_KERNEL(write_key, void *, bench_type, key_pattern);

static void histogram_ferry(bench_call *call) {
    const histogram_problem *p = call->problem;
    const float *floats = p->in;
    const uint32_t *words = p->in;
    if (p->edges != NULL) {
        bench_require(
            ferry_histogram_edges(call->queue, p->counts, floats, p->n, p->edges, p->bins));
    } else if (p->type == BENCH_F32) {
        bench_require(ferry_histogram(call->queue, p->counts, floats, p->n, p->bins, -1, 1));
    } else {
        bench_require(
            ferry_histogram(call->queue, p->counts, words, p->n, p->bins, 0, histogram_keys));
    }
}

static void histogram_openmp(bench_call *call) {
    const histogram_problem *p = call->problem;
    const float *in = p->in;
    uint64_t *counts = p->counts;
    size_t bins = p->bins;
    memset(counts, 0, bins * sizeof *counts);
#pragma omp parallel for reduction(+ : counts[ : bins])
    for (size_t i = 0; i < p->n; i++) {
        if (in[i] >= -1 && in[i] < 1) {
            counts[(int)((in[i] + 1) * ((float)bins / 2))]++;
        }
    }
}

static const float *make_edges(bench_session *session, size_t bins) {
    float *host = bench_host_array(session, bins + 1, sizeof *host);
    float *edges = bench_device_array(session, bins + 1, sizeof *edges);
    for (size_t i = 0; i <= bins; i++) {
        host[i] = key_as_float(i * (histogram_keys / bins));
    }
    bench_copy(session, edges, host, (bins + 1) * sizeof *edges);
    return edges;
}

static void compare(bench_session *session, const bench_case *self, key_pattern pattern,
                    size_t bins, bool has_edges) {
    size_t n = self->size;
    void *in = bench_device_array(session, n, sizeof(uint32_t));
    ferry_queue *queue = bench_queue(session, FERRY_QUEUE_BLOCKING);
    bench_require(write_key_launch(queue, ferry_range_1d(n), in, self->type, pattern));
    uint64_t *expected = bench_host_array(session, bins, sizeof *expected);
    memset(expected, 0, bins * sizeof *expected);
#pragma omp parallel for reduction(+ : expected[ : bins])
    for (size_t i = 0; i < n; i++) {
        expected[key_at(pattern, i, n) * bins / histogram_keys]++;
    }
    histogram_problem problem = {self->type, bench_device_array(session, bins, sizeof(uint64_t)),
                                 in,         has_edges ? make_edges(session, bins) : NULL,
                                 n,          bins};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = histogram_ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(histogram_cub), .target = self->target},
                  {"OpenMP", BENCH_HOST_THREADS, self->type == BENCH_F32 ? histogram_openmp : NULL,
                   .target = self->target}},
        .outputs = {{problem.counts, expected, bins, BENCH_U64, 0}},
        .bytes = n * sizeof(uint32_t),
    };
    bench_compare(session, &comparison);
}

#define DEFINE_RUN(name, ...)                                                                      \
    static void run_##name(bench_session *session, const bench_case *self) {                       \
        compare(session, self, __VA_ARGS__);                                                       \
    }
DEFINE_RUN(uniform, uniform, 256, false)
DEFINE_RUN(sorted, sorted, 256, false)
DEFINE_RUN(all_equal, all_equal, 256, false)
DEFINE_RUN(low_entropy, low_entropy, 256, false)
DEFINE_RUN(edges, uniform, 256, true)
DEFINE_RUN(4096_bins, uniform, 4096, false)
DEFINE_RUN(65536_bins, uniform, 65536, false)
DEFINE_RUN(65536_skewed, low_entropy, 65536, false)

#define GPU_ROW(name, run, type, exponent, quick, speed)                                           \
    {name, run, type, BENCH_ON_GPU, BENCH_POW2(exponent), quick, BENCH_SPEED(speed)}

static const bench_case cases[] = {
    GPU_ROW("histogram/f32", run_uniform, BENCH_F32, 28, 100003, 1.0),
    GPU_ROW("histogram/u32", run_uniform, BENCH_U32, 28, 100003, 1.0),
    GPU_ROW("histogram/sorted/f32", run_sorted, BENCH_F32, 28, 100003, 0.9),
    GPU_ROW("histogram/all-equal/f32", run_all_equal, BENCH_F32, 28, 100003, 0.9),
    GPU_ROW("histogram/low-entropy/f32", run_low_entropy, BENCH_F32, 28, 100003, 0.9),
    GPU_ROW("histogram/edges/f32", run_edges, BENCH_F32, 28, 100003, 0.9),
    GPU_ROW("histogram/4096-bins/f32", run_4096_bins, BENCH_F32, 28, 100003, 0.9),
    GPU_ROW("histogram/65536-bins/f32", run_65536_bins, BENCH_F32, 28, 100003, 0.9),
    GPU_ROW("histogram/65536-bins/low-entropy/f32", run_65536_skewed, BENCH_F32, 28, 100003, 0.9),
    GPU_ROW("sweep/histogram/f32", run_uniform, BENCH_F32, 10, 1, 1.0),
    GPU_ROW("sweep/histogram/f32", run_uniform, BENCH_F32, 16, 33, 1.0),
    GPU_ROW("sweep/histogram/f32", run_uniform, BENCH_F32, 20, 1025, 1.0),
    GPU_ROW("sweep/histogram/f32", run_uniform, BENCH_F32, 24, 4099, 1.0),
    {"histogram/f32", run_uniform, BENCH_F32, BENCH_ON_CPU, BENCH_POW2(24), 100003,
     BENCH_SPEED(0.95)},
};
BENCH_FAMILY(cases);
