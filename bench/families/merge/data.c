/* Inputs are made by shuffling the sorted result, since sorting it on the host would take minutes.
 * A value is a function of its key. */
#include "merge.h"

enum { SHUFFLED_SERIALLY = 1 << 16, BLOCK = 64 };

static uint64_t scramble(uint64_t x) {
    x = (x + 1) * 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93U;
    return x ^ x >> 32;
}

/* A random number below `bound`, which has at most 32 bits. */
static uint32_t below(uint64_t bound, uint64_t seed) {
    return (uint32_t)((scramble(seed) >> 32) * bound >> 32);
}

/* Keys rise with `rank`, each at a random place in its own `step` numbers. */
static uint32_t key_of(size_t rank, uint32_t step) {
    return (uint32_t)rank * step + below(step, rank);
}

/* A permutation of [0, count): one of the numbers up to `mask`, repeated until it lands there. */
static size_t shuffled(size_t x, size_t count, size_t mask, int half_bits) {
    do {
        for (int round = 0; round < 3; round++) {
            x = (x * 0x9E3779B97F4A7C15U + 1) & mask;
            x ^= x >> half_bits;
        }
    } while (x >= count);
    return x;
}

static void fill_long_segment(uint32_t *input, uint32_t *sorted, size_t count) {
    int bits = 64 - __builtin_clzll(count);
    bits -= (count & (count - 1)) == 0 && count > 2;
    uint32_t step = UINT32_MAX / (uint32_t)count;
#pragma omp parallel for
    for (size_t i = 0; i < count; i++) {
        sorted[i] = key_of(i, step);
        input[i] = key_of(shuffled(i, count, BENCH_POW2(bits) - 1, (bits + 1) / 2), step);
    }
}

static void fill_short_segment(uint32_t *input, uint32_t *sorted, size_t begin, size_t end) {
    uint32_t step = UINT32_MAX / (uint32_t)(end - begin + 1);
    for (size_t i = begin; i < end; i++) {
        size_t place = begin + below(i - begin + 1, ~i);
        sorted[i] = (uint32_t)(i - begin) * step + below(step, i);
        input[i] = input[place];
        input[place] = sorted[i];
    }
}

static const void *on_device(bench_session *session, const void *host, size_t count, size_t size) {
    void *array = bench_device_array(session, count, size);
    bench_copy(session, array, host, count * size);
    return array;
}

/* Overwrites `input`. */
static bench_comparison describe(bench_session *session, merge_problem *p, uint32_t *input,
                                 const uint32_t *sorted, bool pairs) {
    size_t n = p->n;
    p->keys_in = on_device(session, input, n, sizeof *input);
    p->keys_out = bench_device_array(session, n, sizeof *input);
    bench_comparison comparison = {.problem = p,
                                   .outputs = {{p->keys_out, sorted, n, BENCH_U32, 0}},
                                   .bytes = (pairs ? 4 : 2) * n * sizeof *input};
    if (pairs) {
#pragma omp parallel for
        for (size_t i = 0; i < n; i++) {
            input[i] = ~input[i];
        }
        p->values_in = on_device(session, input, n, sizeof *input);
        p->values_out = bench_device_array(session, n, sizeof *input);
#pragma omp parallel for
        for (size_t i = 0; i < n; i++) {
            input[i] = ~sorted[i];
        }
        comparison.outputs[1] = (bench_output){p->values_out, input, n, BENCH_U32, 0};
    }
    return comparison;
}

/* A bit for each element of a block of the output that comes from `a`. */
static uint64_t sides_of(size_t block, size_t n) {
    size_t rest = n - block * BLOCK;
    return scramble(~block) & (rest < BLOCK ? BENCH_POW2(rest) - 1 : UINT64_MAX);
}

bench_comparison set_up_merge(bench_session *session, merge_problem *problem, size_t n,
                              bool pairs) {
    uint32_t *input = bench_host_array(session, n, sizeof *input);
    uint32_t *sorted = bench_host_array(session, n, sizeof *sorted);
    size_t blocks = (n + BLOCK - 1) / BLOCK;
    size_t *a_before = bench_host_array(session, blocks, sizeof *a_before);
    size_t a_count = 0;
    for (size_t block = 0; block < blocks; block++) {
        a_before[block] = a_count;
        a_count += (size_t)__builtin_popcountll(sides_of(block, n));
    }
    uint32_t step = UINT32_MAX / (uint32_t)n;
#pragma omp parallel for
    for (size_t block = 0; block < blocks; block++) {
        size_t next[2] = {a_count + block * BLOCK - a_before[block], a_before[block]};
        uint64_t sides = sides_of(block, n);
        for (size_t i = block * BLOCK; i < n && i < (block + 1) * BLOCK; i++) {
            sorted[i] = key_of(i, step);
            input[next[sides >> i % BLOCK & 1]++] = sorted[i];
        }
    }
    *problem = (merge_problem){.n = n, .a_count = a_count};
    return describe(session, problem, input, sorted, pairs);
}

static void restore_input(bench_call *call) {
    const merge_problem *p = call->problem;
    bench_copy(call->session, p->keys_out, p->keys_in, p->n * sizeof *p->keys_in);
    if (p->values_in != NULL) {
        bench_copy(call->session, p->values_out, p->values_in, p->n * sizeof *p->values_in);
    }
}

bench_comparison set_up_merge_sort(bench_session *session, merge_problem *problem, size_t n,
                                   bool pairs) {
    uint32_t *input = bench_host_array(session, n, sizeof *input);
    uint32_t *sorted = bench_host_array(session, n, sizeof *sorted);
    fill_long_segment(input, sorted, n);
    *problem = (merge_problem){.n = n};
    bench_comparison comparison = describe(session, problem, input, sorted, pairs);
    comparison.prepare = restore_input;
    return comparison;
}

/* Returns the number of segments. */
static size_t fill_offsets(size_t *offsets, size_t most, size_t n, segment_shape shape) {
    size_t segments = 0;
    offsets[0] = 0;
    for (; segments < most && offsets[segments] < n; segments++) {
        size_t end = offsets[segments] + shape.shortest +
                     below(shape.longest - shape.shortest + 1, segments);
        offsets[segments + 1] = end < n ? end : n;
    }
    size_t rest = n - offsets[segments];
    for (size_t i = segments / 2 + 1; i <= segments; i++) {
        offsets[i] += rest;
    }
    return segments;
}

bench_comparison set_up_segments(bench_session *session, merge_problem *problem, size_t n,
                                 bool pairs, segment_shape shape) {
    uint32_t *input = bench_host_array(session, n, sizeof *input);
    uint32_t *sorted = bench_host_array(session, n, sizeof *sorted);
    size_t most = shape.skewed ? n / 16 + 1 : 3 * n / (shape.shortest + shape.longest) + 16;
    size_t *offsets = bench_host_array(session, most + 1, sizeof *offsets);
    size_t segments = fill_offsets(offsets, most, n, shape);
#pragma omp parallel for
    for (size_t i = 0; i < segments; i++) {
        if (offsets[i + 1] - offsets[i] <= SHUFFLED_SERIALLY) {
            fill_short_segment(input, sorted, offsets[i], offsets[i + 1]);
        }
    }
    for (size_t i = 0; i < segments; i++) {
        if (offsets[i + 1] - offsets[i] > SHUFFLED_SERIALLY) {
            fill_long_segment(input + offsets[i], sorted + offsets[i], offsets[i + 1] - offsets[i]);
        }
    }
    *problem =
        (merge_problem){.offsets = on_device(session, offsets, segments + 1, sizeof *offsets),
                        .n = n,
                        .segments = segments};
    return describe(session, problem, input, sorted, pairs);
}
