/* The ways to say where segments start, beside offsets of size_t. */
#include "support/test.h"

enum { LENGTH = 37, SEGMENTS = 700, N = LENGTH * SEGMENTS + 5, BYTES = N * sizeof(int) };

#define FERRY_NAME summed
#define FERRY_TYPE int
#define FERRY_OPERATOR FERRY_SUM
#include <ferry/algo/segments.h>

#define FERRY_NAME sorted
#define FERRY_KEY_TYPE int
#include <ferry/algo/segmented_sort.h>

#define EXPECT_SAME(call)                                                                          \
    do {                                                                                           \
        expect_ok(ferry_fill_n(queue, out, 0, N));                                                 \
        check_ok(call, TEST_SITE(#call));                                                          \
        expect_contents(queue, out, expected, BYTES);                                              \
    } while (0)

DEVICE_TEST(narrow_offsets_and_a_length_give_what_wide_offsets_do) {
    const int *in = upload(queue, random_bytes(BYTES), BYTES);
    int *out = device_zeros(queue, BYTES);
    size_t *wide = device_array(queue, (SEGMENTS + 1) * sizeof *wide);
    int32_t *narrow = device_array(queue, (SEGMENTS + 1) * sizeof *narrow);
    expect_ok(ferry_iota(queue, wide, SEGMENTS + 1, 0, LENGTH));
    expect_ok(ferry_iota(queue, narrow, SEGMENTS + 1, 0, LENGTH));
    const ferry_segments_options even = {.length = LENGTH};

    expect_ok(ferry_segmented_reduce(queue, out, in, wide, N, SEGMENTS, FERRY_SUM));
    const int *expected = download(queue, out, BYTES);
    EXPECT_SAME(ferry_segmented_reduce(queue, out, in, narrow, N, SEGMENTS, FERRY_SUM));
    EXPECT_SAME(ferry_segmented_reduce(queue, out, in, (long *)wide, N, SEGMENTS, FERRY_SUM));
    EXPECT_SAME(ferry_segmented_reduce_ex(queue, out, in, NULL, N, SEGMENTS, FERRY_SUM, even));
    EXPECT_SAME(summed_reduce_ex(queue, out, in, NULL, N, SEGMENTS,
                                 (summed_options){.offsets_32 = narrow}));

    expect_ok(ferry_segmented_scan_exclusive(queue, out, in, wide, N, SEGMENTS, FERRY_SUM));
    expected = download(queue, out, BYTES);
    EXPECT_SAME(
        ferry_segmented_scan_exclusive(queue, out, in, (unsigned *)narrow, N, SEGMENTS, FERRY_SUM));
    EXPECT_SAME(summed_scan_exclusive_ex(queue, out, in, NULL, N, SEGMENTS,
                                         (summed_options){.length = LENGTH}));

    expect_ok(ferry_segmented_sort(queue, out, in, wide, N, SEGMENTS));
    expected = download(queue, out, BYTES);
    EXPECT_SAME(ferry_segmented_sort(queue, out, in, narrow, N, SEGMENTS));
    EXPECT_SAME(ferry_segmented_sort_ex(queue, out, in, NULL, N, SEGMENTS,
                                        (ferry_segmented_sort_options){.length = LENGTH}));
    EXPECT_SAME(
        sorted_ex(queue, out, in, NULL, N, SEGMENTS, (sorted_options){.offsets_32 = narrow}));
}

DEVICE_TEST(segments_that_are_unclear_or_too_long_are_refused) {
    int *data = device_zeros(queue, 4 * sizeof *data);
    const int *offsets = upload(queue, (int[]){0, -1, 4}, 3 * sizeof *offsets);
    const ferry_segments_options pairs = {.length = 2};
    expect_error(ferry_segmented_reduce(queue, data, data, NULL, 4, 2, FERRY_SUM),
                 FERRY_ERR_ARGUMENT, "offsets", "NULL");
    expect_error(ferry_segmented_reduce_ex(queue, data, data, offsets, 4, 2, FERRY_SUM, pairs),
                 FERRY_ERR_ARGUMENT, "twice");
    expect_error(ferry_segmented_reduce_ex(queue, data, data, NULL, 4, 3, FERRY_SUM, pairs),
                 FERRY_ERR_BOUNDS, "3 segments", "options.length 2");
    expect_error(sorted_ex(queue, data, data, NULL, 4, 2, (sorted_options){2, offsets}),
                 FERRY_ERR_ARGUMENT, "twice");
    expect_error(ferry_segmented_sort(queue, data, data, offsets, 4, 3), FERRY_ERR_BOUNDS,
                 "offsets");
    expect_bad_input(ferry_segmented_reduce(queue, data, data, offsets, 4, 2, FERRY_SUM),
                     FERRY_ERR_ARGUMENT, "offsets");
    expect_bad_input(ferry_segmented_sort(queue, data, data, offsets, 4, 2), FERRY_ERR_ARGUMENT,
                     "offsets");
}
