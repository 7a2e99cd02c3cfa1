/* Merges and segmented sorts of every built-in type. Random bits give floats of every class. */
#include "reference.h"

#include <ferry/detail/arch/tuning/merge.h>
#include <ferry/merge.h>
#include <ferry/segmented_sort.h>
#include <math.h>

typedef struct key_type {
    const char *name;
    size_t size;
    key_order orders[2];
    ferry_status (*merge)(ferry_queue *queue, table out, table in, size_t a_count);
    ferry_status (*sort)(ferry_queue *queue, table rows, const size_t *offsets, size_t segments,
                         ferry_segmented_sort_options options);
} key_type;

#define DEFINE_CALLS(suffix, type)                                                                 \
    static bool ascends_##suffix(const void *a, const void *b) {                                   \
        type x = *(const type *)a, y = *(const type *)b;                                           \
        return x < y || (isnan((double)y) && !isnan((double)x));                                   \
    }                                                                                              \
    static bool descends_##suffix(const void *a, const void *b) {                                  \
        type x = *(const type *)a, y = *(const type *)b;                                           \
        return x > y || (isnan((double)y) && !isnan((double)x));                                   \
    }                                                                                              \
    static ferry_status merge_##suffix(ferry_queue *queue, table out, table in, size_t a_count) {  \
        type *to = (void *)out.keys;                                                               \
        const type *a = (void *)in.keys;                                                           \
        return in.value_size == 0                                                                  \
                   ? ferry_merge(queue, to, a, a + a_count, a_count, in.n - a_count)               \
                   : ferry_merge_pairs_##suffix(queue, to, out.values, a, in.values, a + a_count,  \
                                                in.values + a_count * in.value_size, a_count,      \
                                                in.n - a_count, in.value_size);                    \
    }                                                                                              \
    static ferry_status sort_##suffix(ferry_queue *queue, table rows, const size_t *offsets,       \
                                      size_t segments, ferry_segmented_sort_options options) {     \
        type *keys = (void *)rows.keys;                                                            \
        return rows.value_size == 0                                                                \
                   ? ferry_segmented_sort_ex(queue, keys, keys, offsets, rows.n, segments,         \
                                             options)                                              \
                   : ferry_segmented_sort_pairs_##suffix##_ex(queue, keys, rows.values, keys,      \
                                                              rows.values, offsets, rows.n,        \
                                                              segments, rows.value_size, options); \
    }
FERRY_DETAIL_EACH_TYPE(DEFINE_CALLS)

#define LIST_TYPE(suffix, type)                                                                    \
    {#suffix, sizeof(type), {ascends_##suffix, descends_##suffix}, merge_##suffix, sort_##suffix},
static const key_type types[] = {FERRY_DETAIL_EACH_TYPE(LIST_TYPE)};

enum { LENGTH = 17011, VALUE_SIZES = 3 };

DEVICE_TEST(every_type_is_merged) {
    const size_t offsets[] = {0, 7001, LENGTH};
    for (size_t i = 0; i < COUNT_OF(types) * VALUE_SIZES; i++) {
        key_type type = types[i / VALUE_SIZES];
        table unsorted = random_table(LENGTH, type.size, i % VALUE_SIZES * 4);
        test_case("%s with values of %zu bytes", type.name, unsorted.value_size);
        table input = with_sorted_segments(unsorted, offsets, 2, type.orders[0]);
        table out = guarded(queue, unsorted);
        expect_ok(type.merge(queue, out, guarded(queue, input), offsets[1]));
        sort_rows(input, 0, LENGTH, type.orders[0]);
        expect_table(queue, out, input);
    }
}

DEVICE_TEST(segments_of_every_type_are_sorted_in_both_directions) {
    const size_t offsets[] = {3, 10, 10, 500, LENGTH - 40, LENGTH - 2};
    const size_t segments = COUNT_OF(offsets) - 1;
    const size_t *on_device = upload(queue, offsets, sizeof offsets);
    for (size_t i = 0; i < COUNT_OF(types) * VALUE_SIZES; i++) {
        key_type type = types[i / VALUE_SIZES];
        table input = random_table(LENGTH, type.size, i % VALUE_SIZES * 4);
        ferry_segmented_sort_options options = {.descending = i % 2 == 1};
        test_case("%s with values of %zu bytes", type.name, input.value_size);
        table rows = guarded(queue, input);
        expect_ok(type.sort(queue, rows, on_device, segments, options));
        expect_table(queue, rows,
                     with_sorted_segments(input, offsets, segments, type.orders[i % 2]));
    }
}

/* The length is the least from which the radix sort takes such a segment. */
DEVICE_TEST(a_huge_segment_of_every_type_is_sorted) {
    ferry_device_properties properties;
    expect_ok(ferry_device_get_properties(device, &properties));
    size_t n = FERRY_DETAIL_MERGE_HUGE_KEYS_PER_UNIT * properties.compute_units + 99;
    const size_t offsets[] = {3, 10, n / 3 | 1, n - 40, n - 2};
    const size_t segments = COUNT_OF(offsets) - 1;
    const size_t *on_device = upload(queue, offsets, sizeof offsets);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        table input = random_table(n, types[i].size, i % VALUE_SIZES * 4);
        ferry_segmented_sort_options options = {.descending = i % 4 % 3 == 0};
        test_case("%s with values of %zu bytes", types[i].name, input.value_size);
        table rows = guarded(queue, input);
        expect_ok(types[i].sort(queue, rows, on_device, segments, options));
        key_order order = types[i].orders[options.descending];
        expect_table(queue, rows, with_sorted_segments(input, offsets, segments, order));
    }
}

DEVICE_TEST(zeros_are_equal_and_nans_come_last) {
    const float keys[] = {-NAN, 0.0f, -0.0f, 0.0f, -1, NAN, INFINITY};
    const int values[] = {4, 0, 1, 2, 3, 5, 6};
    const size_t *offsets = upload(queue, (size_t[]){0, 7}, 2 * sizeof *offsets);
    float *keys_in = upload(queue, keys, sizeof keys);
    int *values_in = upload(queue, values, sizeof values);
    float *keys_out = device_array(queue, sizeof keys);
    int *values_out = device_array(queue, sizeof values);
    expect_ok(
        ferry_segmented_sort_pairs(queue, keys_out, values_out, keys_in, values_in, offsets, 7, 1));
    expect_elements(queue, values_out, int, 3, 0, 1, 2, 6, 4, 5);
    expect_elements(queue, keys_out, float, -1, 0.0f, -0.0f, 0.0f, INFINITY, -NAN, NAN);
    expect_ok(ferry_segmented_sort_pairs_ex(queue, keys_out, values_out, keys_in, values_in,
                                            offsets, 7, 1,
                                            (ferry_segmented_sort_options){.descending = true}));
    expect_elements(queue, values_out, int, 6, 0, 1, 2, 3, 4, 5);
    expect_ok(ferry_merge_pairs(queue, keys_out, values_out, keys_in + 2, values_in + 2,
                                keys_in + 4, values_in + 4, 2, 2));
    expect_elements(queue, values_out, int, 3, 1, 2, 5);
}

DEVICE_TEST(values_need_only_the_alignment_of_their_type) {
    typedef struct point {
        float x, y;
    } point;
    const int *keys = upload(queue, (int[]){3, 1, 2, 0}, 4 * sizeof *keys);
    const size_t *offsets = upload(queue, (size_t[]){0, 2, 4}, 3 * sizeof *offsets);
    int *sorted = device_array(queue, 8 * sizeof *sorted);
    for (size_t way = 0; way < 4; way++) {
        test_case("way %zu", way);
        const point before[] = {{1, 2}, {3, 4}, {5, 6}, {7, 8}};
        point *points = (point *)((float *)device_zeros(queue, 9 * sizeof(float)) + way % 2);
        point *merged = (point *)((float *)device_zeros(queue, 9 * sizeof(float)) + way / 2);
        expect_ok(ferry_copy(queue, points, before, sizeof before));
        expect_ok(ferry_segmented_sort_pairs(queue, sorted, points, keys, points, offsets, 4, 2));
        expect_elements(queue, points, point, {3, 4}, {1, 2}, {7, 8}, {5, 6});
        expect_ok(ferry_merge_pairs(queue, sorted + 4, merged, sorted, points, sorted + 2,
                                    points + 2, 2, 2));
        expect_elements(queue, merged, point, {7, 8}, {3, 4}, {5, 6}, {1, 2});
    }
}

DEVICE_TEST(unsorted_inputs_keep_a_merge_in_bounds) {
    enum { n = 70001 };
    for (size_t a_count = 1; a_count < n; a_count += 23000) {
        table input = random_table(n, sizeof(uint32_t), sizeof(uint64_t));
        table out = guarded(queue, random_table(n, sizeof(uint32_t), sizeof(uint64_t)));
        expect_ok(merge_u32(queue, out, guarded(queue, input), a_count));
        expect_only_keys_of(queue, out, input);
    }
}

DEVICE_TEST(a_merge_refuses_bad_arguments) {
    long long *in = upload(queue, (long long[]){-1, 5, 2, 3}, 4 * sizeof *in);
    long long *out = device_array(queue, 4 * sizeof *out);
    short *narrow = device_array(queue, 8 * sizeof *narrow);
    expect_error(ferry_merge(queue, in, in, in + 2, 2, 2), FERRY_ERR_OVERLAP, "ferry_merge", "out");
    expect_error(ferry_merge(queue, out, in, NULL, 2, 2), FERRY_ERR_ARGUMENT, "b");
    expect_error(ferry_merge(queue, out, in, in, 4, 1), FERRY_ERR_BOUNDS, "out");
    expect_error(ferry_merge(queue, out, in, in, 2, SIZE_MAX), FERRY_ERR_ARGUMENT, "b_count");
    expect_error(ferry_merge_pairs(queue, out, narrow, in, narrow + 4, in, narrow + 4, 2, 2),
                 FERRY_ERR_ARGUMENT, "value_size is 2");
    expect_ok(ferry_merge(queue, out, in, in + 2, 2, 2));
    expect_elements(queue, out, long long, -1, 2, 3, 5);
    expect_ok(ferry_merge(queue, out, NULL, in + 2, 0, 2));
    expect_elements(queue, out, long long, 2, 3, 3, 5);
}
