/* Input that only a kernel can find to be bad fails the queue, in the name of its call. */
#include "support/test.h"

#include <ferry/ferry.h>
#include <math.h>

enum { N = 30000 };

DEVICE_TEST(a_count_above_the_capacity_fails_the_queue) {
    float *in = device_zeros(queue, N * sizeof *in);
    float *out = device_zeros(queue, N * sizeof *out);
    size_t *words = device_zeros(queue, (N + 1) * sizeof *words);
    size_t *result = device_zeros(queue, sizeof *result);
    const uint8_t *flags = device_zeros(queue, N);
    const size_t *count = upload(queue, &(size_t){N + 1}, sizeof *count);
#define expect_excess(call, options, ...)                                                          \
    expect_bad_input(call##_ex(queue, __VA_ARGS__, (options){.count = count}), FERRY_ERR_BOUNDS,   \
                     #call ":", "options.count")
    expect_excess(ferry_scan_inclusive, ferry_scan_options, out, in, N, FERRY_SUM);
    expect_excess(ferry_scan_exclusive_by_key, ferry_by_key_options, out, in, in, N, FERRY_SUM);
    expect_excess(ferry_segmented_reduce, ferry_segments_options, out, in, words, N, N, FERRY_SUM);
    expect_excess(ferry_select, ferry_select_options, out, result, in, flags, N);
    float *in_place = in;
    expect_excess(ferry_partition, ferry_select_options, in_place, result, in, flags, N);
    expect_excess(ferry_unique, ferry_select_options, out, result, in, N);
    expect_excess(ferry_sum_exact, ferry_exact_options, out, in, N);
    expect_excess(ferry_gather, ferry_gather_options, out, in, words, N, N);
    expect_excess(ferry_adjacent_difference, ferry_adjacent_options, out, in, N);
    expect_excess(ferry_lower_bound, ferry_search_options, words, in, out, N, N);
    expect_excess(ferry_histogram, ferry_histogram_options, words, in, N, 4, 0, 1);
    expect_bad_input(ferry_upper_bound_ex(queue, words, in, out, N, N,
                                          (ferry_search_options){.sorted_count = count}),
                     FERRY_ERR_BOUNDS, "ferry_upper_bound", "options.sorted_count");
    expect_ok(ferry_queue_wait(queue));
}

DEVICE_TEST(one_bad_offset_fails_the_queue) {
    static const size_t faults[][2] = {{0, 2}, {4096, 4094}, {N - 1, N + 1}, {N, N + 1}, {N, 0}};
    int *in = device_zeros(queue, N * sizeof *in);
    int *out = device_zeros(queue, N * sizeof *out);
    size_t *offsets = device_array(queue, (N + 1) * sizeof *offsets);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        test_case("offset %zu is %zu", faults[i][0], faults[i][1]);
        expect_ok(ferry_iota(queue, offsets, N + 1, 0, 1));
        expect_ok(ferry_fill(queue, offsets + faults[i][0], &faults[i][1], 1, sizeof *offsets));
        expect_bad_input(ferry_segmented_reduce(queue, out, in, offsets, N, N, FERRY_SUM),
                         FERRY_ERR_ARGUMENT, "ferry_segmented_reduce", "offsets");
        expect_bad_input(ferry_segmented_scan_exclusive(queue, out, in, offsets, N, N, FERRY_SUM),
                         FERRY_ERR_ARGUMENT, "ferry_segmented_scan_exclusive", "offsets");
    }
    expect_bad_input(ferry_segmented_scan_inclusive(queue, out, in, offsets, 0, 1, FERRY_SUM),
                     FERRY_ERR_ARGUMENT, "offsets");
}

DEVICE_TEST(edges_in_disorder_or_a_nan_fail_the_queue) {
    static const float edges[][3] = {{0, 2, 1}, {1, 0, 2}, {NAN, 1, 2}, {0, 1, NAN}};
    const float *in = device_zeros(queue, 8 * sizeof *in);
    uint64_t *counts = device_zeros(queue, 2 * sizeof *counts);
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        const float *bad = upload(queue, edges[i], sizeof edges[i]);
        expect_bad_input(ferry_histogram_edges(queue, counts, in, 8, bad, 2), FERRY_ERR_ARGUMENT,
                         "ferry_histogram_edges", "edges decrease");
    }
    const int *rising = upload(queue, (int[]){-1, -1, 1}, 3 * sizeof *rising);
    const int *values = rising;
    expect_ok(ferry_histogram_edges(queue, counts, values, 3, rising, 2));
    expect_elements(queue, counts, uint64_t, 0, 2);
    const unsigned *falling = (const unsigned *)rising;
    expect_bad_input(ferry_histogram_edges(queue, counts, (const unsigned *)values, 3, falling, 2),
                     FERRY_ERR_ARGUMENT, "edges decrease");
}

DEVICE_TEST(a_stray_index_fails_the_queue) {
    const int *in = upload(queue, (int[]){10, 20}, 2 * sizeof *in);
    int *out = device_zeros(queue, 2 * sizeof *out);
    const int *indices = upload(queue, (int[]){1, -1, -2}, 3 * sizeof *indices);
    expect_ok(ferry_gather(queue, out, in, indices, 2, 2));
    expect_elements(queue, out, int, 20, 0);
    expect_bad_input(ferry_gather(queue, out, in, indices + 1, 2, 2), FERRY_ERR_BOUNDS,
                     "ferry_gather", "indices", "in_count");
    expect_bad_input(ferry_scatter(queue, out, in, indices, 1, 2), FERRY_ERR_BOUNDS,
                     "ferry_scatter", "indices", "out_count");
}
