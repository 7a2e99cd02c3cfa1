/* The keys of a case, its peers and its expected result. */
#include "sort.h"

#include <ferry/ferry.h>

static uint64_t mixed(uint64_t bits) {
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15;
    return bits ^ bits >> 32;
}

static uint64_t key_at(bench_type type, const void *keys, size_t i) {
    return type == BENCH_U64 ? ((const uint64_t *)keys)[i] : ((const uint32_t *)keys)[i];
}

static void restore_keys(bench_call *call) {
    const sort_problem *p = call->problem;
    bench_require(ferry_copy(call->queue, p->keys_out, p->keys_in, p->n * sizeof(uint32_t)));
}

static bench_input uploaded(bench_session *session, const uint32_t *host, size_t n) {
    void *device = bench_device_array(session, n, sizeof *host);
    bench_copy(session, device, host, n * sizeof *host);
    return (bench_input){host, device};
}

/* A low-entropy key is the AND of four random ones, and has about a third of their entropy. */
static bench_input keys_of_kind(bench_session *session, const bench_case *self, sort_input kind) {
    size_t n = self->size;
    bench_input random = bench_random(session, self->type, n, 0);
    if (kind == SORT_RANDOM) {
        return random;
    }
    const uint32_t *bits = random.host;
    uint32_t *keys = bench_host_array(session, n, sizeof *keys);
    uint32_t gap = (uint32_t)(((uint64_t)UINT32_MAX + 1) / n);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        uint64_t more = mixed(bits[i]);
        if (kind == SORT_LOW_ENTROPY) {
            keys[i] = bits[i] & (uint32_t)(more & more >> 32 & mixed(more));
        } else {
            keys[i] = kind == SORT_SORTED ? (uint32_t)i * gap + bits[i] % gap : bits[0];
        }
    }
    return uploaded(session, keys, n);
}

static const uint32_t *indices(bench_session *session, size_t n) {
    uint32_t *values = bench_host_array(session, n, sizeof *values);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        values[i] = (uint32_t)i;
    }
    return uploaded(session, values, n).device;
}

/* Whether the output ascends by key and then by value, and has the checksum of the input. */
static bool is_sorted_input(const sort_problem *p, const void *in, const void *keys,
                            const uint32_t *values) {
    uint64_t difference = 0;
    size_t disorder = 0;
#pragma omp parallel for reduction(+ : difference, disorder)
    for (size_t i = 0; i < p->n; i++) {
        uint64_t key = key_at(p->type, keys, i);
        uint64_t before = i > 0 ? key_at(p->type, keys, i - 1) : 0;
        disorder += before > key ||
                    (values != NULL && i > 0 && before == key && values[i - 1] >= values[i]);
        difference += mixed(mixed(key) + (values != NULL ? values[i] : 0)) -
                      mixed(mixed(key_at(p->type, in, i)) + (values != NULL ? i : 0));
    }
    return difference == 0 && disorder == 0;
}

/* Sorting on the host would take most of the run, so it proves one result right instead. */
static void expect_sorted(bench_session *session, bench_comparison *comparison, const void *in) {
    const sort_problem *p = comparison->problem;
    bench_call call = {.problem = p, .queue = bench_queue(session, FERRY_QUEUE_BLOCKING)};
    comparison->ferry(&call);
    size_t key_size = bench_type_size(p->type);
    void *keys = bench_host_array(session, p->n, key_size);
    bench_copy(session, keys, p->keys_out, p->n * key_size);
    comparison->outputs[0] = (bench_output){p->keys_out, keys, p->n, p->type, 0};
    uint32_t *values = NULL;
    if (p->values_out != NULL) {
        values = bench_host_array(session, p->n, sizeof *values);
        bench_copy(session, values, p->values_out, p->n * sizeof *values);
        comparison->outputs[1] = (bench_output){p->values_out, values, p->n, BENCH_U32, 0};
    }
    if (!is_sorted_input(p, in, keys, values)) {
        bench_fail("Ferry's sort of %zu keys is wrong", p->n);
    }
}

void sort_compare(bench_session *session, const bench_case *self, sort_input kind, bool has_values,
                  bench_function ferry, bench_peer more) {
    size_t n = self->size;
    size_t key_size = bench_type_size(self->type);
    bench_input keys = keys_of_kind(session, self, kind);
    sort_problem problem = {.type = self->type,
                            .keys_out = bench_device_array(session, n, key_size),
                            .keys_in = keys.device,
                            .n = n};
    if (has_values) {
        problem.values_out = bench_device_array(session, n, sizeof(uint32_t));
        problem.values_in = indices(session, n);
    }
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(sort_cub), self->target, .variants = 2},
                  more},
        .bytes = 2 * n * (key_size + (has_values ? sizeof(uint32_t) : 0)),
    };
    if (self->devices == BENCH_ON_CPU) {
        comparison.peers[0] = (bench_peer){"Thrust OpenMP", BENCH_HOST_THREADS,
                                           BENCH_CUDA(sort_thrust), self->target, .variants = 1};
        comparison.prepare = restore_keys;
    }
    expect_sorted(session, &comparison, keys.host);
    bench_compare(session, &comparison);
}
