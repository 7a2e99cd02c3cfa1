/* Compiled with -ffast-math. */
#ifndef __FAST_MATH__
#error "This file is for -ffast-math."
#endif

#include "common.h"

#define FERRY_NAME scan_runs
#define FERRY_KEY_TYPE double
#define FERRY_TYPE float
#define FERRY_OPERATOR FERRY_MAX
#include <ferry/algo/by_key.h>

DEVICE_TEST(a_nan_key_is_a_run_of_its_own_and_a_nan_wins_a_maximum) {
    const uint64_t nan = UINT64_MAX, minus = 1ULL << 63, keys[] = {nan, nan, 0, minus, 0, 0, 1};
    float *out = device_array(queue, sizeof(float[7]));
    expect_ok(scan_runs_scan_exclusive(queue, out, upload(queue, keys, sizeof keys),
                                       FLOATS(queue, ONE, ONE, TWO, QUIET_NAN, THREE, ONE, ONE),
                                       7));
    const uint32_t none = MINUS | INFINITE;
    expect_bits(queue, out, none, none, none, TWO, QUIET_NAN, QUIET_NAN, none);
}

#define FERRY_NAME sort
#define FERRY_KEY_TYPE float
#include <ferry/algo/merge_sort.h>

DEVICE_TEST(a_merge_sort_puts_nans_last_and_loses_nothing) {
    float *few = FLOATS(queue, THREE, QUIET_NAN, ONE, TWO);
    expect_ok(sort(queue, few, few, 4));
    expect_bits(queue, few, ONE, TWO, THREE, QUIET_NAN);

    /* Subnormals in a shuffled order, and after every third a NaN that holds its own number. */
    enum { numbers = 15000, nans = numbers / 3, n = numbers + nans };
    uint32_t *in = host_zeros(n * sizeof *in), *expected = host_zeros(n * sizeof *expected);
    for (uint32_t i = 0; i < numbers; i++) {
        in[i + i / 3] = i * 7919 % numbers;
        expected[i] = i;
    }
    for (uint32_t i = 0; i < nans; i++) {
        in[4 * i + 3] = expected[numbers + i] = (i % 2 * MINUS) | QUIET_NAN | (nans - i);
    }
    float *keys = upload(queue, in, n * sizeof *in);
    expect_ok(sort(queue, keys, keys, n));
    expect_contents(queue, keys, expected, n * sizeof *expected);
}

#define FERRY_NAME firsts
#define FERRY_TYPE float
#include <ferry/algo/unique.h>

DEVICE_TEST(unique_keeps_each_nan) {
    float *x = FLOATS(queue, ONE, QUIET_NAN, QUIET_NAN, MINUS, 0, TINY, TINY);
    size_t count = 0;
    expect_ok(firsts(queue, x, &count, x, 7));
    expect_bits(queue, x, ONE, QUIET_NAN, QUIET_NAN, MINUS, TINY);
    assert_int_equal(count, 5);
}

#define FERRY_NAME count_halves
#define FERRY_TYPE float
#define FERRY_BIN(x) ((x) + (x))
#include <ferry/algo/histogram.h>

DEVICE_TEST(a_bin_that_is_a_float_is_dropped_if_negative_or_nan) {
    uint64_t *counts = device_array(queue, sizeof(uint64_t[3]));
    expect_ok(
        count_halves(queue, counts, FLOATS(queue, QUIET_NAN, MINUS | TWO, INFINITE, ONE, 0), 5, 3));
    expect_elements(queue, counts, uint64_t, 1, 0, 1);
}

static inline float add(float a, float b) {
    return a + b;
}

#define FERRY_NAME total
#define FERRY_TYPE float
#define FERRY_OPERATOR add
#define FERRY_IDENTITY 0
#define FERRY_COMMUTATIVE 1
#include <ferry/algo/reduce.h>

DEVICE_TEST(a_sum_has_the_same_bits_at_every_alignment) {
    enum { n = 50001 };
    uint32_t *in = random_bytes(n * sizeof *in);
    for (size_t i = 0; i < n; i++) {
        in[i] = (in[i] & (MINUS | 0x3FFFFFF)) | 0x3C000000;
    }
    float *room = device_array(queue, (n + 4) * sizeof *room), sums[4];
    for (size_t shift = 0; shift < 4; shift++) {
        expect_ok(ferry_copy(queue, room + shift, in, n * sizeof *in));
        expect_ok(total(queue, &sums[shift], room + shift, n));
        expect_contents(queue, &sums[shift], &sums[0], sizeof *sums);
    }
}
