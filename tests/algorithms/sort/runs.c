/* A GPU sorts even keys by their high digits, and then finishes the runs that this leaves. */
#include "trial.h"

#include <ferry/detail/algo/sort/runs.h>

enum { WINDOW = 5120, SHORT = 23001 };

static const key_type wide_types[] = {KEY_i32, KEY_f32, KEY_u64, KEY_f64};

static trial any_way(key_type type, sort_form form, key_shape shape, size_t n) {
    uint64_t coins = random_bits();
    return (trial){.type = type,
                   .form = form,
                   .shape = shape,
                   .n = n,
                   .descending = coins & 1,
                   .keys_in_place = coins & 2,
                   .values_in_place = coins & 4};
}

static void sort_each_type(ferry_queue *queue, key_shape shape, size_t n) {
    for (size_t i = 0; i < COUNT_OF(wide_types); i++) {
        for (sort_form form = 0; form < ARGSORT; form++) {
            run_trial(queue, any_way(wide_types[i], form, shape, n + i));
        }
    }
}

DEVICE_TEST(short_runs_are_finished_in_a_stable_order) {
    sort_each_type(queue, EVEN, SHORT);
}

DEVICE_TEST(crowded_runs_are_sorted_by_their_digits) {
    sort_each_type(queue, DEPENDENT, SHORT);
}

DEVICE_TEST(crowded_runs_of_equal_keys_keep_their_order) {
    trial what = any_way(KEY_u64, NARROW_PAIRS, DEPENDENT, SHORT);
    what.fixed_bits = ((uint64_t)1 << 40) - 1;
    run_trial(queue, what);
}

/* A window of these pairs in 48 KiB of shared memory has fewer than 2,400. */
DEVICE_TEST(runs_that_are_longer_than_a_window_are_sorted) {
    run_trial(queue, any_way(KEY_u32, WIDE_PAIRS, DEPENDENT, (size_t)256 * 2400));
}

TEST_ON(ON_GPU, runs_of_every_length_are_finished_on_a_full_gpu) {
    sort_each_type(queue, EVEN, 1100000);
    sort_each_type(queue, DEPENDENT, (size_t)256 * (WINDOW + 100));
}

DEVICE_TEST(the_finish_keeps_to_the_bits_and_the_count) {
    const unsigned ranges[][2] = {{3, 27}, {0, 31}, {9, 64}, {1, 45}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        trial what = any_way(KEY_i64, (sort_form)(i % ARGSORT), EVEN, SHORT);
        what.has_bits = what.has_count = true;
        what.begin_bit = ranges[i][0];
        what.end_bit = ranges[i][1];
        what.count = SHORT - 4001 * i;
        run_trial(queue, what);
    }
}

/* All digits are even but `constant`. */
static uint32_t low_digits(uint32_t digits, size_t n, uint32_t constant, float copies) {
    ferry_detail_radix_spread spreads[8];
    for (uint32_t digit = 0; digit < digits; digit++) {
        spreads[digit] = digit == constant ? (ferry_detail_radix_spread){1, 1e9f}
                                           : (ferry_detail_radix_spread){1.01f / 256, 1.1f};
    }
    return ferry_detail_radix_low_digits(spreads, digits, n, copies, WINDOW);
}

TEST(passes_take_just_the_digits_that_make_runs_fit_a_window) {
    assert_int_equal(low_digits(4, (size_t)1 << 20, 8, 1), 3);
    assert_int_equal(low_digits(4, (size_t)1 << 28, 8, 1), 2);
    assert_int_equal(low_digits(8, (size_t)1 << 28, 8, 1), 6);
    assert_int_equal(low_digits(8, (size_t)1 << 29, 8, 1), 5);
    assert_int_equal(low_digits(8, (size_t)1 << 28, 7, 1), 5);
}

TEST(passes_take_every_digit_if_finishing_would_not_pay) {
    assert_int_equal(low_digits(4, (size_t)1 << 29, 8, 1), 0);
    assert_int_equal(low_digits(4, (size_t)1 << 28, 3, 1), 0);
    assert_int_equal(low_digits(8, (size_t)1 << 28, 5, 1), 0);
    assert_int_equal(low_digits(8, (size_t)1 << 28, 8, 20), 0);
}

/* Of 2^22 keys that are multiples of `step`. */
static double sampled_clump(uint64_t step, size_t copies) {
    enum { n = 1 << 22 };
    double counts[ferry_detail_radix] = {0}, mean = 4096.0 / (double)ferry_detail_radix, sum = 0;
    for (size_t i = 0; i < n / copies; i++) {
        uint32_t hash = ferry_detail_radix_hash(i * step);
        if (hash < ferry_detail_radix_sampled_below(n)) {
            counts[ferry_detail_radix_sample_digit(hash)] += (double)copies;
        }
    }
    for (size_t digit = 0; digit < ferry_detail_radix; digit++) {
        sum += (counts[digit] - mean) * (counts[digit] - mean);
    }
    return sum / mean / (ferry_detail_radix - 1);
}

TEST(the_sample_tells_copies_from_evenly_spaced_keys) {
    const uint64_t steps[] = {1, 1024, (uint64_t)1 << 42, 0x9E3779B1, 0x9E3779B97F4A7C15};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        test_case("step %zu", i);
        assert_true(sampled_clump(steps[i], 1) < 2);
        assert_true(sampled_clump(steps[i], 16) > 8);
        assert_true(sampled_clump(steps[i], 65536) > 8);
    }
}
