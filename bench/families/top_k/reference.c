/* Selects on the host, in a time that does not depend on the order of the input. */
#include "top_k.h"

#include <stdlib.h>
#include <string.h>

enum { digit_bits = 13, digit_values = 1 << digit_bits };

/* Keys are distinct, and ascend as a stable sort would place the elements. */
static uint64_t key_at(const float *in, size_t index, bool descending) {
    uint32_t bits;
    memcpy(&bits, &in[index], sizeof bits);
    bits ^= (0 - (bits >> 31)) | 0x80000000;
    return (uint64_t)(descending ? ~bits : bits) << 32 | index;
}

static size_t index_of(uint64_t key) {
    return (uint32_t)key;
}

/* Finds one digit in each pass, from the highest. */
static uint64_t key_in_place(const float *in, size_t n, size_t position, bool descending) {
    uint64_t prefix = 0;
    for (int shift = 63 / digit_bits * digit_bits; shift >= 0; shift -= digit_bits) {
        uint32_t counts[digit_values] = {0};
#pragma omp parallel for reduction(+ : counts)
        for (size_t i = 0; i < n; i++) {
            uint64_t high = key_at(in, i, descending) >> shift;
            if (high / digit_values == prefix) {
                counts[high % digit_values]++;
            }
        }
        size_t digit = 0;
        while (position >= counts[digit]) {
            position -= counts[digit++];
        }
        prefix = prefix * digit_values + digit;
    }
    return prefix;
}

static int ascending(const void *a, const void *b) {
    size_t left = *(const size_t *)a, right = *(const size_t *)b;
    return (left > right) - (left < right);
}

void top_k_reference(size_t *indices, const float *in, size_t n, size_t k) {
    uint64_t last = key_in_place(in, n, k - 1, true);
    size_t found = 0;
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        uint64_t key = key_at(in, i, true);
        if (key <= last) {
            indices[__atomic_fetch_add(&found, 1, __ATOMIC_RELAXED)] = key;
        }
    }
    qsort(indices, k, sizeof *indices, ascending);
    for (size_t i = 0; i < k; i++) {
        indices[i] = index_of(indices[i]);
    }
}

size_t top_k_reference_nth(const float *in, size_t n, size_t position) {
    return index_of(key_in_place(in, n, position, false));
}

bool top_k_is_right_set(const bench_call *call) {
    const top_k_problem *p = call->problem;
    const float *in = p->in.host;
    float *values = bench_host_array(call->session, p->k, sizeof *values);
    size_t *keys = bench_host_array(call->session, p->k, sizeof *keys);
    bench_copy(call->session, values, p->values, p->k * sizeof *values);
    bench_copy(call->session, keys, p->indices, p->k * sizeof *keys);
    for (size_t i = 0; i < p->k; i++) {
        size_t index = keys[i];
        if (index >= p->n || in[index] != values[i]) {
            return false;
        }
        keys[i] = key_at(in, index, true);
    }
    qsort(keys, p->k, sizeof *keys, ascending);
    for (size_t i = 0; i < p->k; i++) {
        if (in[index_of(keys[i])] != p->expected[i] || (i > 0 && keys[i] == keys[i - 1])) {
            return false;
        }
    }
    return true;
}
