/* The keys of a case, its peers and its expected result. */
#include "sort.h"

#include <ferry/ferry.h>

#include <math.h>
#include <string.h>

static uint64_t mixed(uint64_t bits) {
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15;
    return bits ^ bits >> 32;
}

/* The bits of a key or a value. */
static uint64_t word_at(bench_type type, const void *words, size_t i) {
    uint64_t word = 0;
    if (type == BENCH_U32) {
        return ((const uint32_t *)words)[i];
    }
    memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
    return word;
}

static void put_word(bench_type type, void *words, size_t i, uint64_t word) {
    if (type == BENCH_U32) {
        ((uint32_t *)words)[i] = (uint32_t)word;
    } else {
        ((uint64_t *)words)[i] = word;
    }
}

static bool descends(bench_type type, const void *keys, size_t i) {
    return type == BENCH_F64 ? ((const double *)keys)[i - 1] > ((const double *)keys)[i]
                             : word_at(type, keys, i - 1) > word_at(type, keys, i);
}

static void restore_keys(bench_call *call) {
    const sort_problem *p = call->problem;
    bench_require(
        ferry_copy(call->queue, p->keys_out, p->keys_in, p->n * bench_type_size(p->type)));
}

static uint64_t key_of_kind(const bench_case *self, sort_input kind, const void *random, size_t i) {
    uint64_t bits = word_at(self->type, random, i), more = mixed(bits);
    uint64_t gap = (self->type == BENCH_U32 ? UINT32_MAX : UINT64_MAX) / self->size + 1;
    switch (kind) {
    case SORT_SORTED:
        return i * gap + bits % gap;
    case SORT_LOW_ENTROPY:
        return bits & more & (more >> 32 | more << 32) & mixed(more);
    case SORT_ZIPF:
        return mixed((uint64_t)pow((double)self->size, ldexp((double)more, -64)));
    case SORT_COPIES:
        return more % (self->size / 256 + 1) *
               (self->type == BENCH_U32 ? 0x9E3779B1 : 0x9E3779B97F4A7C15);
    default:
        return word_at(self->type, random, 0);
    }
}

static bench_input keys_of_kind(bench_session *session, const bench_case *self, sort_input kind) {
    size_t n = self->size, size = bench_type_size(self->type);
    bench_input random = bench_random(session, self->type, n, 0);
    if (kind == SORT_RANDOM) {
        return random;
    }
    void *keys = bench_host_array(session, n, size);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        put_word(self->type, keys, i, key_of_kind(self, kind, random.host, i));
    }
    return (bench_input){keys, bench_upload(session, keys, n, size)};
}

static const void *indices(bench_session *session, bench_type type, size_t n) {
    void *values = bench_host_array(session, n, bench_type_size(type));
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        put_word(type, values, i, i);
    }
    return bench_upload(session, values, n, bench_type_size(type));
}

/* Whether the output ascends by key and then by value, and has the checksum of the input. */
static bool is_sorted_input(const sort_problem *p, const void *in, const void *keys,
                            const void *values) {
    uint64_t difference = 0;
    size_t disorder = 0;
#pragma omp parallel for reduction(+ : difference, disorder)
    for (size_t i = 0; i < p->n; i++) {
        uint64_t key = word_at(p->type, keys, i);
        uint64_t value = values != NULL ? word_at(p->type, values, i) : 0;
        disorder += i > 0 && (descends(p->type, keys, i) ||
                              (values != NULL && word_at(p->type, keys, i - 1) == key &&
                               word_at(p->type, values, i - 1) >= value));
        difference += mixed(mixed(key) + value) -
                      mixed(mixed(word_at(p->type, in, i)) + (values != NULL ? i : 0));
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
    void *values = NULL;
    if (p->values_out != NULL) {
        values = bench_host_array(session, p->n, key_size);
        bench_copy(session, values, p->values_out, p->n * key_size);
        comparison->outputs[1] = (bench_output){p->values_out, values, p->n,
                                                p->type == BENCH_U32 ? BENCH_U32 : BENCH_U64, 0};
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
        problem.values_out = bench_device_array(session, n, key_size);
        problem.values_in = indices(session, self->type, n);
    }
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(sort_cub), self->target, .variants = 2},
                  more},
        .bytes = 2 * n * key_size * (has_values ? 2 : 1),
    };
    if (self->devices == BENCH_ON_CPU) {
        comparison.peers[0] = (bench_peer){"IPS4o", BENCH_HOST_THREADS, BENCH_CPU_PEER(sort_ips4o),
                                           self->target, .variants = 2};
        comparison.peers[1] = (bench_peer){"vqsort" BENCH_ONE_THREAD, BENCH_HOST_THREADS,
                                           BENCH_CPU_PEER(sort_vqsort), .target = self->target};
        comparison.prepare = restore_keys;
    }
    expect_sorted(session, &comparison, keys.host);
    bench_compare(session, &comparison);
}
