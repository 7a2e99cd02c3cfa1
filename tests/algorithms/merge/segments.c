/* Segmented sorts of many shapes. */
#include "reference.h"

#include <ferry/detail/arch/tuning/merge.h>
#include <ferry/segmented_sort.h>

static bool byte_less(const void *a, const void *b) {
    return *(const uint8_t *)a < *(const uint8_t *)b;
}

/* Keys of one byte tie often, and the values show whether they kept their order. */
static table random_pairs(size_t n) {
    return random_table(n, sizeof(uint8_t), sizeof(uint32_t));
}

static ferry_status sort_pairs(ferry_queue *queue, table out, table in, const size_t *offsets,
                               size_t segments) {
    return ferry_segmented_sort_pairs_u8(queue, (uint8_t *)out.keys, out.values, (uint8_t *)in.keys,
                                         in.values, offsets, in.n, segments, in.value_size);
}

static void check_shape(ferry_queue *queue, size_t n, const size_t *offsets, size_t segments) {
    table input = random_pairs(n);
    table in = guarded(queue, input);
    table out = random_bits() % 2 == 0 ? in : guarded(queue, random_pairs(n));
    expect_ok(sort_pairs(queue, out, in, upload(queue, offsets, (segments + 1) * sizeof *offsets),
                         segments));
    expect_table(queue, out, with_sorted_segments(input, offsets, segments, byte_less));
}

DEVICE_TEST(one_segment_of_every_length_is_sorted) {
    for (size_t i = 0; i + 1 < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        test_case("n %zu", n);
        check_shape(queue, n, (size_t[]){0, n}, 1);
    }
}

DEVICE_TEST(segments_of_random_lengths_are_sorted) {
    const size_t longest[] = {1, 3, 16, 18, 33, 50, 70, 100, 300, 1000, 5000, 20000, 70000};
    for (size_t i = 0; i < COUNT_OF(longest); i++) {
        test_case("up to %zu", longest[i]);
        size_t n = long_length(device) / (longest[i] < 1000 ? 8 : 2);
        size_t segments = 0;
        const size_t *offsets =
            random_offsets(&segments, i % 3 * 2500, n - i % 2 * 4500, longest[i]);
        check_shape(queue, n, offsets, segments);
    }
}

static bool word_less(const void *a, const void *b) {
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

/* A GPU's item holds 19 such keys, and the longest segment decides how many rounds it takes. */
DEVICE_TEST(short_segments_of_keys_alone_are_sorted) {
    enum { n = 9001 };
    for (size_t i = 0; i < 14; i++) {
        size_t longest = ((size_t)19 << i / 2) + i % 2, segments = 0;
        test_case("up to %zu", longest);
        const size_t *offsets = random_offsets(&segments, i % 3, n, longest);
        table input = random_table(n, sizeof(uint32_t), 0);
        table rows = guarded(queue, input);
        expect_ok(ferry_segmented_sort_u32(queue, (void *)rows.keys, (void *)rows.keys,
                                           upload(queue, offsets, (segments + 1) * sizeof *offsets),
                                           n, segments));
        expect_table(queue, rows, with_sorted_segments(input, offsets, segments, word_less));
    }
}

/* Where the slack of the first tile begins, and where two tiles end, on a GPU and on a CPU. */
DEVICE_TEST(segments_may_begin_and_end_round_the_edges_of_tiles) {
    const size_t edges[] = {3808, 4080, 8160, 14336, 15360, 30720};
    for (size_t i = 0; i < 3 * COUNT_OF(edges); i++) {
        size_t edge = edges[i / 3] + i % 3 - 1;
        test_case("edge %zu", edge);
        check_shape(queue, 2 * edge + 2, (size_t[]){0, edge, 2 * edge + 1}, 2);
    }
}

DEVICE_TEST(a_huge_segment_may_lie_among_tiny_and_empty_ones) {
    enum { segments = 200000 };
    size_t *offsets = host_zeros((segments + 1) * sizeof *offsets);
    for (size_t i = 0; i < segments; i++) {
        size_t tiny = i < segments / 2 && i % 10 == 0 ? random_bits() % 4 : 0;
        offsets[i + 1] = offsets[i] + (i == segments / 3 ? long_length(device) / 2 : tiny);
    }
    lower_group_limit(device, 7);
    check_shape(queue, offsets[segments], offsets, segments);
}

DEVICE_TEST(either_array_of_a_huge_segment_may_be_in_place) {
    ferry_device_properties properties;
    expect_ok(ferry_device_get_properties(device, &properties));
    size_t n = FERRY_DETAIL_MERGE_HUGE_KEYS_PER_UNIT * properties.compute_units + 99;
    const size_t offsets[] = {500, n - 700, n - 3};
    const size_t *on_device = upload(queue, offsets, sizeof offsets);
    table input = random_pairs(n);
    for (size_t segments = 1; segments <= 2; segments++) {
        table expected = with_sorted_segments(input, offsets, segments, byte_less);
        for (unsigned way = 0; way < 4; way++) {
            test_case("%zu segments, way %u", segments, way);
            table in = guarded(queue, input);
            table out = guarded(queue, random_pairs(n));
            out.keys = way & 1 ? in.keys : out.keys;
            out.values = way & 2 ? in.values : out.values;
            expect_ok(sort_pairs(queue, out, in, on_device, segments));
            expect_table(queue, out, expected);
        }
    }
}

DEVICE_TEST(elements_outside_all_segments_are_copied) {
    check_shape(queue, 20000, (size_t[]){9000, 9000}, 1);
    check_shape(queue, 20000, (size_t[]){20000, 20000}, 1);
    check_shape(queue, 20000, (size_t[]){9000}, 0);
}

static void check_refusal(ferry_queue *queue, size_t n, const size_t *offsets, size_t segments,
                          ferry_status status, const char *words) {
    table input = random_pairs(n);
    table in = guarded(queue, input);
    table out = random_bits() % 2 == 0 ? in : guarded(queue, input);
    expect_ok(sort_pairs(queue, out, in, upload(queue, offsets, (segments + 1) * sizeof *offsets),
                         segments));
    expect_error(ferry_queue_wait(queue), status, "ferry_segmented_sort_pairs", words);
    expect_table(queue, out, input);
}

DEVICE_TEST(offsets_beyond_the_array_fail_the_queue_and_lose_nothing) {
    const char *words = "offsets[segments] is more than n";
    check_refusal(queue, 20000, (size_t[]){7, 100, 20001}, 2, FERRY_ERR_BOUNDS, words);
    check_refusal(queue, 20000, (size_t[]){7, 100, 20001, SIZE_MAX}, 3, FERRY_ERR_BOUNDS, words);
    check_refusal(queue, 20000, (size_t[]){SIZE_MAX - 1, SIZE_MAX}, 1, FERRY_ERR_BOUNDS, words);
}

DEVICE_TEST(offsets_that_decrease_fail_the_queue_and_lose_nothing) {
    enum { n = 40001, segments = 50 };
    for (size_t round = 0; round < 6; round++) {
        size_t *offsets = random_bytes((segments + 1) * sizeof *offsets);
        for (size_t i = 0; round > 0 && i <= segments; i++) {
            offsets[i] %= round * n / 2;
        }
        offsets[segments] %= n;
        check_refusal(queue, n, offsets, segments, FERRY_ERR_ARGUMENT, "offsets decreases");
    }
}

DEVICE_TEST(a_recorded_segmented_sort_reads_its_offsets_at_each_replay) {
    enum { n = 35001 };
    const size_t shapes[][3] = {{0, 9, n}, {0, n, 5}, {100, 200, 210}, {0, 17000, n}};
    size_t *offsets = device_zeros(queue, sizeof shapes[0]);
    table input = random_pairs(n);
    table in = guarded(queue, input);
    table out = guarded(queue, random_pairs(n));
    expect_ok(ferry_graph_begin(queue));
    expect_ok(sort_pairs(queue, out, in, offsets, 2));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        expect_ok(ferry_copy(queue, offsets, shapes[i], sizeof shapes[i]));
        expect_ok(ferry_graph_replay(queue, graph));
        if (shapes[i][1] > shapes[i][2]) {
            expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "offsets decreases");
            continue;
        }
        expect_table(queue, out, with_sorted_segments(input, shapes[i], 2, byte_less));
    }
    ferry_graph_destroy(graph);
}

DEVICE_TEST(a_segmented_sort_refuses_bad_arguments) {
    size_t *keys = device_zeros(queue, 8 * sizeof *keys);
    const size_t *offsets = device_zeros(queue, 2 * sizeof *offsets);
    expect_error(ferry_segmented_sort(queue, keys, keys, NULL, 8, 1), FERRY_ERR_ARGUMENT,
                 "ferry_segmented_sort", "offsets");
    expect_error(ferry_segmented_sort(queue, keys, keys, offsets, 8, 2), FERRY_ERR_BOUNDS,
                 "offsets");
    expect_error(ferry_segmented_sort(queue, keys, keys, offsets, 8, SIZE_MAX), FERRY_ERR_ARGUMENT,
                 "segments");
    expect_error(ferry_segmented_sort(queue, keys, keys, keys, 8, 1), FERRY_ERR_OVERLAP, "offsets");
    expect_error(ferry_segmented_sort(queue, keys + 1, keys, offsets, 4, 1), FERRY_ERR_OVERLAP,
                 "in");
    expect_error(ferry_segmented_sort_pairs(queue, keys, keys, keys, keys, offsets, 4, 1),
                 FERRY_ERR_OVERLAP, "keys_out", "values_out");
    expect_ok(ferry_segmented_sort(queue, keys, keys, NULL, 8, 0));
}
