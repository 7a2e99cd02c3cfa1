/* The type-generic macros, on inputs whose results are written out, and what the sorts refuse. */
#include "support/test.h"

#include <ferry/sort.h>
#include <math.h>

#define UPLOAD(queue, type, ...)                                                                   \
    ((type *)upload(queue, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})))

DEVICE_TEST(zeros_are_equal_and_keep_their_signs) {
    float *keys = UPLOAD(queue, float, 0.0f, -0.0f, 0.0f, -1);
    int *values = UPLOAD(queue, int, 0, 1, 2, 3);
    expect_ok(ferry_sort_pairs(queue, keys, values, keys, values, 4));
    expect_elements(queue, keys, float, -1, 0.0f, -0.0f, 0.0f);
    expect_elements(queue, values, int, 3, 0, 1, 2);
}

DEVICE_TEST(nans_come_last_in_both_directions) {
    const double *keys = UPLOAD(queue, double, -NAN, INFINITY, NAN, -INFINITY, 2);
    size_t *order = device_array(queue, 5 * sizeof *order);
    expect_ok(ferry_argsort(queue, order, keys, 5));
    expect_elements(queue, order, size_t, 3, 4, 1, 0, 2);
    expect_ok(ferry_argsort_ex(queue, order, keys, 5, (ferry_sort_options){.descending = true}));
    expect_elements(queue, order, size_t, 1, 4, 3, 0, 2);
}

DEVICE_TEST(a_range_of_bits_may_be_high_or_empty) {
    typedef unsigned long long key;
    const key high = 1ULL << 32;
    const key *in = UPLOAD(queue, key, high + 5, 9, high + 1, 3);
    key *out = device_array(queue, 4 * sizeof *out);
    expect_ok(ferry_sort_ex(queue, out, in, 4, (ferry_sort_options){.bits = ferry_bits(32, 64)}));
    expect_elements(queue, out, key, 9, 3, high + 5, high + 1);
    expect_ok(ferry_sort_ex(queue, out, in, 4, (ferry_sort_options){.bits = ferry_bits(0, 0)}));
    expect_elements(queue, out, key, high + 5, 9, high + 1, 3);
    expect_ok(ferry_sort(queue, out, in, 4));
    expect_elements(queue, out, key, 3, 9, high + 1, high + 5);
}

DEVICE_TEST(suffixed_functions_and_struct_values_sort) {
    typedef struct point {
        float x, y;
    } point;
    const int16_t *in = UPLOAD(queue, int16_t, 7, -300, 5);
    int16_t *out = device_array(queue, 3 * sizeof *out);
    point *points = UPLOAD(queue, point, {1, 2}, {3, 4}, {5, 6});
    size_t *order = device_array(queue, 3 * sizeof *order);
    expect_ok(ferry_sort_i16(queue, out, in, 3));
    expect_elements(queue, out, int16_t, -300, 5, 7);
    expect_ok(ferry_argsort_i16(queue, order, in, 3));
    expect_elements(queue, order, size_t, 1, 2, 0);
    expect_ok(ferry_sort_pairs_i16(queue, out, points, in, points, 3, sizeof *points));
    expect_elements(queue, points, point, {3, 4}, {5, 6}, {1, 2});
}

DEVICE_TEST(bad_sorts_are_refused_and_change_nothing) {
    int *keys = UPLOAD(queue, int, 4, 3, 2, 1);
    int *other = device_zeros(queue, 4 * sizeof *other);
    size_t *order = device_zeros(queue, 4 * sizeof *order);
    expect_error(ferry_sort(NULL, keys, keys, 4), FERRY_ERR_ARGUMENT, "ferry_sort", "queue");
    expect_error(ferry_sort_i32(queue, NULL, keys, 4), FERRY_ERR_ARGUMENT, "out");
    expect_error(ferry_sort(queue, other, keys, 4000), FERRY_ERR_BOUNDS, "in");
    expect_error(ferry_sort(queue, keys + 1, keys, 3), FERRY_ERR_OVERLAP, "out", "in");
    expect_error(ferry_sort_pairs(queue, keys, keys, keys, other, 4), FERRY_ERR_OVERLAP,
                 "values_out");
    expect_error(ferry_sort_pairs(queue, other, keys, keys, other, 4), FERRY_ERR_OVERLAP,
                 "keys_out", "values_in");
    expect_error(ferry_sort_pairs_i32(queue, keys, other, keys, NULL, 4, 4), FERRY_ERR_ARGUMENT,
                 "values_in");
    expect_error(ferry_sort_pairs(queue, keys, (short *)other, keys, (short *)other, 4),
                 FERRY_ERR_ARGUMENT, "2 bytes");
    expect_error(ferry_argsort(queue, order, order, 4), FERRY_ERR_OVERLAP, "indices", "keys");
    expect_error(ferry_argsort_ex(queue, order, keys, 4, (ferry_sort_options){.count = order + 1}),
                 FERRY_ERR_OVERLAP, "options.count");
    ferry_sort_options options = {.bits = ferry_bits(0, 33)};
    expect_error(ferry_sort_ex(queue, keys, keys, 4, options), FERRY_ERR_ARGUMENT, "[0, 33)");
    options.bits = ferry_bits(9, 8);
    expect_error(ferry_sort_ex(queue, keys, keys, 4, options), FERRY_ERR_ARGUMENT, "[9, 8)");
    options.bits = ferry_bits(16, 32);
    expect_error(ferry_argsort_ex(queue, order, (float *)keys, 4, options), FERRY_ERR_ARGUMENT,
                 "float");
    expect_ok(ferry_sort_i32(queue, NULL, NULL, 0));
    expect_elements(queue, keys, int, 4, 3, 2, 1);
}
