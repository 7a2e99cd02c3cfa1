/* Plain scans of built-in types. */
#include "model.h"

#include <math.h>

DEVICE_TEST(scans_are_right_at_every_length) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        check_scan(queue, (scan_case){INCLUSIVE, TYPE(u32), TYPE(u32), .n = n});
        check_scan(queue, (scan_case){EXCLUSIVE, TYPE(f64), TYPE(f64), .n = n, .in_place = true,
                                      .has_initial = i % 2, .shift = i % 3});
    }
}

DEVICE_TEST(every_type_scans_with_every_operator) {
    for (ferry_detail_type type = TYPE(i8); type <= TYPE(f64); type++) {
        for (ferry_op op = FERRY_SUM; op <= FERRY_MAX; op++) {
            for (ferry_detail_scan_form form = INCLUSIVE; form <= EXCLUSIVE; form++) {
                uint64_t choice = random_bits();
                check_scan(queue, (scan_case){form, type, type, .op = op, .n = PLAIN_TILE + 1001,
                                              .has_initial = choice & 1, .in_place = choice & 2,
                                              .shift = choice >> 2 & 3});
            }
        }
    }
}

DEVICE_TEST(the_accumulator_may_be_wider) {
    static const ferry_detail_type pairs[][2] = {{TYPE(i8), TYPE(i16)},  {TYPE(i8), TYPE(i64)},
                                                 {TYPE(i16), TYPE(i32)}, {TYPE(i32), TYPE(i64)},
                                                 {TYPE(u8), TYPE(u32)},  {TYPE(u16), TYPE(u64)},
                                                 {TYPE(u32), TYPE(u64)}, {TYPE(f32), TYPE(f64)}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        for (ferry_op op = FERRY_SUM; op <= FERRY_MAX; op++) {
            check_scan(queue,
                       (scan_case){(i + op) % 2 ? INCLUSIVE : EXCLUSIVE, pairs[i][0], pairs[i][1],
                                   .op = op, .n = PLAIN_TILE + 77, .shift = i % 2});
        }
    }
    check_scan(queue, (scan_case){INCLUSIVE, TYPE(u32), TYPE(i64), .n = PLAIN_TILE + 77});

    const uint8_t *ones = upload(queue, memset(host_zeros(300), 1, 300), 300);
    uint32_t *counts = device_array(queue, 300 * sizeof *counts);
    expect_ok(ferry_scan_inclusive(queue, counts, ones, 300, FERRY_SUM));
    expect_elements(queue, counts + 299, uint32_t, 300);
    long long *big = upload(queue, (long long[]){1LL << 40, 1, 0}, 3 * sizeof *big);
    expect_ok(ferry_scan_exclusive(queue, big, big, 3, FERRY_SUM));
    expect_elements(queue, big, long long, 0, 1LL << 40, (1LL << 40) + 1);
}

DEVICE_TEST(a_scan_takes_its_count_from_the_device) {
    static const size_t counts[] = {0, 1, PLAIN_TILE - 1, PLAIN_TILE, 2 * PLAIN_TILE + 5};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        check_scan(queue, (scan_case){EXCLUSIVE, TYPE(i32), TYPE(i32), .n = counts[i],
                                      .spare = 2 * PLAIN_TILE + 1});
    }
    int32_t *values = upload(queue, (int32_t[]){1, 2, 3}, 3 * sizeof *values);
    ferry_scan_options beyond = {FERRY_SCALAR(-1),
                                 upload(queue, &(size_t){SIZE_MAX}, sizeof(size_t))};
    expect_ok(ferry_scan_inclusive_i32_ex(queue, values, values, 2, FERRY_SUM, beyond));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "options.count");
    expect_elements(queue, values, int32_t, 0, 2, 3);
}

DEVICE_TEST(a_scan_may_take_several_launches) {
    lower_group_limit(device, 3);
    check_scan(queue, (scan_case){INCLUSIVE, TYPE(u64), TYPE(u64), .n = 17 * PLAIN_TILE + 1});
}

DEVICE_TEST(a_nan_spreads_through_min_and_max) {
    enum { n = 2 * PLAIN_TILE, at = PLAIN_TILE - 40 };
    float *values = host_zeros(n * sizeof *values);
    values[at] = NAN;
    const float *in = upload(queue, values, n * sizeof *in);
    float *out = device_array(queue, n * sizeof *out);
    for (ferry_op op = FERRY_MIN; op <= FERRY_MAX; op++) {
        expect_ok(ferry_scan_inclusive_f32(queue, out, in, n, op));
        const float *result = download(queue, out, n * sizeof *out);
        for (size_t i = 0; i < n; i++) {
            assert_int_equal(isnan(result[i]) != 0, i >= at);
        }
    }
}

DEVICE_TEST(floats_have_the_same_bits_on_every_run_with_eight_queues_busy) {
    enum { n = 250000, queues = 8 };
    size_t rounds = properties_of(device).kind == FERRY_DEVICE_GPU ? 13 : 1;
    double *in = device_array(queue, n * sizeof *in);
    double *out = device_array(queue, (size_t)queues * n * sizeof *out);
    expect_ok(ferry_fill(queue, in, &(double){0.1}, n, sizeof *in));
    expect_ok(ferry_scan_inclusive(queue, out, in, n, FERRY_SUM));
    const double *first = download(queue, out, n * sizeof *out);
    assert_true(fabs(first[n - 1] - 25000) < 1e-9);
    ferry_queue *others[queues];
    for (size_t q = 0; q < queues; q++) {
        others[q] = test_queue(device, 0);
    }
    for (size_t round = 0; round < rounds; round++) {
        for (size_t q = 0; q < queues; q++) {
            expect_ok(ferry_fill(others[q], out + q * n, &(double){0}, n, sizeof *out));
            expect_ok(ferry_scan_inclusive(others[q], out + q * n, in, n, FERRY_SUM));
        }
        for (size_t q = 0; q < queues; q++) {
            expect_contents(others[q], out + q * n, first, n * sizeof *out);
        }
    }
}

DEVICE_TEST(each_replay_of_a_scan_sees_new_values) {
    enum { n = 3 * PLAIN_TILE + 1 };
    uint64_t *values = device_array(queue, n * sizeof *values);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_scan_inclusive(queue, values, values, n, FERRY_SUM));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (uint64_t value = 1; value <= 3; value++) {
        expect_ok(ferry_fill(queue, values, &value, n, sizeof value));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_elements(queue, values + n - 1, uint64_t, value *n);
    }
    ferry_graph_destroy(graph);
}

DEVICE_TEST(a_scan_refuses_bad_arguments) {
    int32_t *a = device_zeros(queue, 256 * sizeof *a);
    size_t *count = (size_t *)(void *)a;
    expect_error(ferry_scan_inclusive(NULL, a, a, 1, FERRY_SUM), FERRY_ERR_ARGUMENT, "queue");
    expect_error(ferry_scan_inclusive_i32(queue, NULL, a, 1, FERRY_SUM), FERRY_ERR_ARGUMENT, "out");
    expect_error(ferry_scan_exclusive_i32(queue, a, NULL, 1, FERRY_SUM), FERRY_ERR_ARGUMENT,
                 "ferry_scan_exclusive", "in");
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange) */
    expect_error(ferry_scan_inclusive(queue, a, a, 1, FERRY_MAX + 1), FERRY_ERR_ARGUMENT, "op");
    expect_error(ferry_scan_inclusive(queue, a, a, 257, FERRY_SUM), FERRY_ERR_BOUNDS, "in");
    expect_error(ferry_scan_inclusive(queue, a, a, SIZE_MAX, FERRY_SUM), FERRY_ERR_ARGUMENT,
                 "overflows");
    expect_error(ferry_scan_inclusive(queue, a + 1, a, 9, FERRY_SUM), FERRY_ERR_OVERLAP, "out");
    expect_error(ferry_scan_inclusive(queue, a, (int8_t *)a, 9, FERRY_SUM), FERRY_ERR_OVERLAP,
                 "out");
    expect_error(ferry_scan_inclusive(queue, (int8_t *)a, a + 9, 9, FERRY_SUM), FERRY_ERR_ARGUMENT,
                 "int8_t");
    expect_error(ferry_scan_inclusive_ex(queue, a, a, 9, FERRY_SUM,
                                         (ferry_scan_options){.initial = FERRY_SCALAR(0.5)}),
                 FERRY_ERR_ARGUMENT, "options.initial");
    expect_error(
        ferry_scan_inclusive_ex(queue, a, a, 9, FERRY_SUM, (ferry_scan_options){.count = count}),
        FERRY_ERR_OVERLAP, "options.count");
    expect_ok(ferry_scan_inclusive_i32(queue, NULL, NULL, 0, FERRY_SUM));
}
