/* Built-in scans and reductions by key and by segments. */
#include "model.h"

#include <math.h>

DEVICE_TEST(runs_are_right_at_every_length) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        for (ferry_detail_scan_form form = INCLUSIVE; form <= TOTALS; form++) {
            scan_case c = {form,
                           TYPE(u32),
                           TYPE(u32),
                           .n = test_length(device, i),
                           .has_initial = random_bits() % 2,
                           .in_place = (form + i) % 2};
            check_scan(queue, in_runs(c, 0, 100));
            c.keys = TYPE(u32);
            check_scan(queue, in_runs(c, 1, 100));
        }
    }
}

DEVICE_TEST(runs_may_be_short_long_or_end_with_a_tile) {
    static const size_t lengths[][2] = {
        {1, 1}, {1, 3}, {32, 32}, {TILE, TILE}, {KEY_TILE, KEY_TILE}, {1, 5 * (size_t)TILE}};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        for (ferry_detail_scan_form form = INCLUSIVE; form <= TOTALS; form++) {
            scan_case c = {form, TYPE(i32), TYPE(i32), .n = 3 * (size_t)TILE, .has_initial = i % 2};
            c = in_runs(c, lengths[i][0], lengths[i][1]);
            check_scan(queue, c);
            c.keys = TYPE(i64);
            check_scan(queue, c);
        }
    }
}

DEVICE_TEST(a_reduction_by_key_may_overwrite_its_inputs) {
    static const size_t longest[] = {1, 2, 300};
    for (size_t i = 0; i < 2 * COUNT_OF(longest); i++) {
        scan_case c = {TOTALS,
                       TYPE(u32),
                       TYPE(u32),
                       i % 2 ? TYPE(u16) : TYPE(f64),
                       .n = 9 * KEY_TILE + 3,
                       .in_place = true,
                       .shift = i % 3 == 2};
        check_scan(queue, in_runs(c, 1, longest[i / 2]));
    }
    int *both = upload(queue, (int[]){4, 4, 4, 7, 7}, 5 * sizeof *both);
    int *other = device_zeros(queue, 5 * sizeof *other);
    size_t *runs = host_zeros(sizeof *runs);
    expect_ok(ferry_reduce_by_key(queue, other, both, runs, both, both, 5, FERRY_SUM));
    expect_elements(queue, both, int, 12, 14, 4, 7, 7);
    expect_elements(queue, other, int, 4, 7, 0);
}

DEVICE_TEST(a_segment_may_span_blocks_of_tiles) {
    static const size_t offsets[] = {
        3, 15 * TILE + 1, 16 * TILE + 9, 16 * TILE + TILE / 2, 33 * TILE + 5, 34 * (size_t)TILE};
    for (ferry_detail_scan_form form = EXCLUSIVE; form <= TOTALS; form++) {
        check_scan(queue, (scan_case){form, TYPE(u64), TYPE(u64), .n = 35 * (size_t)TILE,
                                      .offsets = offsets, .segments = COUNT_OF(offsets) - 1});
    }
}

DEVICE_TEST(runs_take_every_type_of_key_and_value) {
    for (ferry_detail_type type = TYPE(i8); type <= TYPE(f64); type++) {
        for (ferry_op op = FERRY_SUM; op <= FERRY_MAX; op++) {
            unsigned mix = (unsigned)type + op;
            scan_case c = {mix % 3, type, type, .op = op, .n = TILE + 999, .shift = op % 2};
            check_scan(queue, in_runs(c, 0, 300));
            c.keys = TYPE(i8) + mix % TYPE(f64);
            check_scan(queue, in_runs(c, 1, 300));
        }
    }
    check_scan(queue, in_runs((scan_case){TOTALS, TYPE(i8), TYPE(i64), .n = TILE}, 0, 500));
}

DEVICE_TEST(runs_take_their_count_from_the_device) {
    static const size_t counts[] = {0, 1, KEY_TILE, TILE + 5};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (ferry_detail_scan_form form = EXCLUSIVE; form <= TOTALS; form++) {
            scan_case c = {form, TYPE(f32), TYPE(f32), TYPE(u32), .n = counts[i], .spare = TILE};
            check_scan(queue, in_runs(c, 1, 9));
            c.keys = TYPE(none);
            c.in_place = i % 2;
            check_scan(queue, in_runs(c, 0, 9));
        }
    }
}

DEVICE_TEST(a_count_of_no_segments_writes_nothing) {
    static const size_t offsets[] = {TILE + 9};
    for (ferry_detail_scan_form form = INCLUSIVE; form <= TOTALS; form++) {
        check_scan(queue, (scan_case){form, TYPE(u32), TYPE(u32), .n = 3 * (size_t)TILE,
                                      .offsets = offsets, .spare = 2});
    }
}

DEVICE_TEST(real_keys_compare_as_numbers) {
    const float *keys = upload(queue, (float[]){-0.0f, 0.0f, NAN, NAN, 1, 1}, 6 * sizeof *keys);
    const int *in = upload(queue, (int[]){1, 2, 3, 4, 5, 6}, 6 * sizeof *in);
    float *keys_out = device_zeros(queue, 6 * sizeof *keys_out);
    int *out = device_zeros(queue, 6 * sizeof *out);
    size_t *runs = device_zeros(queue, sizeof *runs);
    expect_ok(ferry_reduce_by_key(queue, keys_out, out, runs, keys, in, 6, FERRY_SUM));
    expect_elements(queue, runs, size_t, 4);
    expect_elements(queue, keys_out, float, -0.0f, NAN, NAN, 1);
    expect_elements(queue, out, int, 3, 3, 4, 11);
    expect_ok(ferry_scan_inclusive_by_key(queue, out, keys, in, 6, FERRY_SUM));
    expect_elements(queue, out, int, 1, 3, 3, 4, 5, 11);
    expect_ok(ferry_scan_exclusive_by_key(queue, out, keys, in, 6, FERRY_SUM));
    expect_elements(queue, out, int, 0, 1, 0, 0, 0, 5);
}

DEVICE_TEST(a_huge_segment_may_lie_among_a_crowd_of_empty_ones) {
    enum { segments = 20 * TILE, n = 4 * TILE + 7 };
    size_t *offsets = host_zeros((segments + 1) * sizeof *offsets);
    for (size_t s = 0; s < segments; s++) {
        offsets[s + 1] = offsets[s] + (s == segments / 2 ? 3 * TILE : random_bits() % 500 == 0);
    }
    offsets[segments] = n;
    for (ferry_detail_scan_form form = EXCLUSIVE; form <= TOTALS; form++) {
        check_scan(queue, (scan_case){form, TYPE(u32), TYPE(u32), .n = n, .offsets = offsets,
                                      .segments = segments});
    }
    check_scan(queue, (scan_case){TOTALS, TYPE(u32), TYPE(u32), .n = n, .offsets = offsets,
                                  .segments = segments, .in_place = true});
    memset(offsets, 0, (segments + 1) * sizeof *offsets);
    check_scan(queue, (scan_case){TOTALS, TYPE(f32), TYPE(f32), .op = FERRY_MIN, .offsets = offsets,
                                  .segments = segments});
}

DEVICE_TEST(segments_need_not_cover_the_input) {
    static const size_t offsets[][3] = {{5, 9, 11},
                                        {TILE + 1, TILE + 1, 2 * TILE + 3},
                                        {8, 3 * (size_t)TILE, 3 * (size_t)TILE},
                                        {3 * (size_t)TILE, 3 * (size_t)TILE, 3 * (size_t)TILE}};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        for (ferry_detail_scan_form form = INCLUSIVE; form <= TOTALS; form++) {
            check_scan(queue, (scan_case){form, TYPE(u32), TYPE(u32), .n = 3 * (size_t)TILE,
                                          .offsets = offsets[i], .segments = 2});
        }
    }
}

DEVICE_TEST(offsets_in_disorder_reach_nothing_outside_the_arrays) {
    enum { n = 2 * TILE + 9, segments = n, guard = 64, all = n + 2 * guard };
    size_t *offsets = host_zeros((segments + 1) * sizeof *offsets);
    const uint32_t *zeros = host_zeros(guard * sizeof *zeros);
    uint32_t *in = device_array(queue, n * sizeof *in);
    uint32_t *out = device_zeros(queue, all * sizeof *out);
    expect_ok(ferry_fill(queue, in, &(uint32_t){1}, n, sizeof *in));
    for (size_t round = 0; round < 4; round++) {
        for (size_t s = 0; s <= segments; s++) {
            offsets[s] = round == 0 ? segments - s : random_bits() >> (s % 7 ? 49 : 0);
        }
        const size_t *bad = upload(queue, offsets, (segments + 1) * sizeof *bad);
        expect_ok(ferry_segmented_reduce(queue, out + guard, in, bad, n, segments, FERRY_PRODUCT));
        expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "ferry_segmented_reduce",
                     "offsets");
        expect_ok(
            ferry_segmented_scan_inclusive(queue, out + guard, in, bad, n, segments, FERRY_SUM));
        expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "scan_inclusive", "offsets");
        expect_contents(queue, out, zeros, guard * sizeof *out);
        expect_contents(queue, out + guard + n, zeros, guard * sizeof *out);
    }
}

DEVICE_TEST(each_replay_of_a_reduction_of_runs_sees_new_values) {
    enum { n = 2 * TILE + 1 };
    uint32_t *in = device_array(queue, n * sizeof *in);
    uint32_t *keys = device_array(queue, n * sizeof *keys);
    uint32_t *out = device_array(queue, (n + 1) * sizeof *out);
    const size_t *offsets = upload(queue, (size_t[]){1, n}, 2 * sizeof *offsets);
    size_t *runs = host_zeros(sizeof *runs);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_segmented_reduce_u32(queue, out, in, offsets, n, 1, FERRY_SUM));
    expect_ok(ferry_reduce_by_key_u32_u32(queue, keys, out + 1, runs, in, in, n, FERRY_SUM));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (uint32_t value = 1; value <= 2; value++) {
        expect_ok(ferry_fill(queue, in, &value, n, sizeof value));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_elements(queue, out, uint32_t, value *(n - 1), value *n);
        expect_elements(queue, runs, size_t, 1);
    }
    ferry_graph_destroy(graph);
}

DEVICE_TEST(runs_refuse_bad_arguments) {
    size_t *a = device_zeros(queue, 32 * sizeof *a);
    size_t *b = a + 8;
    size_t *c = a + 16;
    size_t *d = a + 24;
    size_t runs = 0;
    expect_error(ferry_scan_inclusive_by_key(queue, a, a, b, 8, FERRY_SUM), FERRY_ERR_OVERLAP,
                 "keys");
    expect_error(ferry_scan_exclusive_by_key_u64_u64(queue, a, NULL, b, 8, FERRY_SUM),
                 FERRY_ERR_ARGUMENT, "keys");
    expect_error(ferry_reduce_by_key(queue, a, b, NULL, c, d, 8, FERRY_SUM), FERRY_ERR_ARGUMENT,
                 "count");
    expect_error(ferry_reduce_by_key(queue, a, b, &runs, a + 1, d, 7, FERRY_SUM), FERRY_ERR_OVERLAP,
                 "keys_out");
    expect_error(ferry_reduce_by_key(queue, a, b, &runs, c, b + 1, 7, FERRY_SUM), FERRY_ERR_OVERLAP,
                 "out");
    expect_error(ferry_reduce_by_key(queue, a, b, c, c, d, 8, FERRY_SUM), FERRY_ERR_OVERLAP,
                 "count");
    expect_error(ferry_segmented_reduce(queue, a, b, d, 8, 8, FERRY_SUM), FERRY_ERR_BOUNDS,
                 "offsets");
    expect_error(ferry_segmented_reduce(queue, a + 1, a, d, 8, 7, FERRY_SUM), FERRY_ERR_OVERLAP,
                 "out");
    expect_error(ferry_segmented_scan_exclusive(queue, a, b, NULL, 8, 7, FERRY_SUM),
                 FERRY_ERR_ARGUMENT, "offsets");
    expect_error(ferry_segmented_scan_inclusive(queue, a, b, d, 8, SIZE_MAX, FERRY_SUM),
                 FERRY_ERR_ARGUMENT, "segments");
    expect_ok(ferry_segmented_reduce_f32(queue, NULL, NULL, NULL, 0, 0, FERRY_SUM));
}
