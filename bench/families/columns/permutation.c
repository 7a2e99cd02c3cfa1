/* Random permutations in which each element is worked out alone, so that threads can share them. */
#include "columns.h"

/* Each step maps the numbers of `bits` bits onto themselves. */
static uint64_t scrambled(uint64_t value, unsigned bits, uint64_t key) {
    for (unsigned round = 0; round < 4; round++) {
        value = (value + (key >> 16 * round)) * 0xBF58476D1CE4E5B9 & (BENCH_POW2(bits) - 1);
        value ^= value >> (bits + 1) / 2;
    }
    return value;
}

/* Following a cycle until it comes back below `count` leaves a permutation of those numbers. */
static size_t shuffled(size_t index, size_t count, uint64_t key) {
    unsigned bits = 64 - (unsigned)__builtin_clzll(count);
    do {
        index = scrambled(index, bits, key);
    } while (index >= count);
    return index;
}

int32_t *columns_permutation(bench_session *session, size_t n, size_t window) {
    int32_t *indices = bench_host_array(session, n, sizeof *indices);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        size_t start = i - i % window;
        size_t count = n - start < window ? n - start : window;
        indices[i] =
            (int32_t)(start + shuffled(i - start, count, (start + 1) * 0x9E3779B97F4A7C15));
    }
    return indices;
}
