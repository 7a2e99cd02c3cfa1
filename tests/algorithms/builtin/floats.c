/* Infinities, NaN, and the same bits on every run. */
#include "support/test.h"

#include <math.h>

/* What min and argmin, or max and argmax, give for the same values as doubles and as floats. */
typedef struct extremes {
    double reduced, found;
    float reduced_single, found_single;
    size_t index, index_single;
} extremes;

static void expect_same_number(double actual, double expected) {
    assert_true(isnan(expected) ? isnan(actual) : actual == expected);
}

static void expect_extreme(ferry_queue *queue, const double *values, size_t n, ferry_op op,
                           size_t index) {
    float *narrowed = host_zeros(n * sizeof *narrowed);
    for (size_t i = 0; i < n; i++) {
        narrowed[i] = (float)values[i];
    }
    const double *doubles = upload(queue, values, n * sizeof *doubles);
    const float *singles = upload(queue, narrowed, n * sizeof *singles);
    extremes *out = random_bytes(sizeof *out);
    expect_ok(ferry_reduce(queue, &out->reduced, doubles, n, op));
    expect_ok(ferry_reduce(queue, &out->reduced_single, singles, n, op));
    if (op == FERRY_MIN) {
        expect_ok(ferry_argmin(queue, &out->index, &out->found, doubles, n));
        expect_ok(ferry_argmin(queue, &out->index_single, &out->found_single, singles, n));
    } else {
        expect_ok(ferry_argmax(queue, &out->index, &out->found, doubles, n));
        expect_ok(ferry_argmax(queue, &out->index_single, &out->found_single, singles, n));
    }
    expect_ok(ferry_queue_wait(queue));
    expect_same_number(out->reduced, values[index]);
    expect_same_number(out->reduced_single, values[index]);
    expect_same_number(out->found, values[index]);
    expect_same_number(out->found_single, values[index]);
    assert_int_equal(out->index, index);
    assert_int_equal(out->index_single, index);
}

static double *repeated(double value, size_t n) {
    double *values = host_zeros(n * sizeof *values);
    for (size_t i = 0; i < n; i++) {
        values[i] = value;
    }
    return values;
}

DEVICE_TEST(infinities_are_ordinary_extremes) {
    static const size_t lengths[] = {10, 50021};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        expect_extreme(queue, repeated(INFINITY, lengths[i]), lengths[i], FERRY_MIN, 0);
        expect_extreme(queue, repeated(-INFINITY, lengths[i]), lengths[i], FERRY_MAX, 0);
    }
}

DEVICE_TEST(the_greatest_of_negative_numbers_is_negative) {
    expect_extreme(queue, (double[]){-2, -1}, 2, FERRY_MAX, 1);
    double *values = repeated(-2, 50021);
    values[30000] = -1;
    values[45000] = -1;
    expect_extreme(queue, values, 50021, FERRY_MAX, 30000);
}

DEVICE_TEST(nan_wins_in_every_order) {
    static const size_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                       {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    static const size_t spacings[] = {1, 15013};
    for (size_t i = 0; i < COUNT_OF(orders) * COUNT_OF(spacings); i++) {
        const size_t *order = orders[i / 2];
        size_t apart = spacings[i % 2];
        size_t n = 2 * apart + 1;
        test_case("NaN, 3 and 7 in order %zu, %zu apart", i / 2, apart);
        double *values = repeated(5, n);
        values[order[0] * apart] = i % 4 < 2 ? NAN : -NAN;
        values[order[1] * apart] = 3;
        values[order[2] * apart] = 7;
        expect_extreme(queue, values, n, FERRY_MIN, order[0] * apart);
        expect_extreme(queue, values, n, FERRY_MAX, order[0] * apart);
    }
}

DEVICE_TEST(the_first_of_several_nans_is_found) {
    double *values = repeated(NAN, 50021);
    memset(values, 0, 20011 * sizeof *values);
    values[5] = INFINITY;
    values[6] = -INFINITY;
    expect_extreme(queue, values, 50021, FERRY_MIN, 20011);
    expect_extreme(queue, values, 50021, FERRY_MAX, 20011);
}

DEVICE_TEST(zeros_of_either_sign_tie) {
    expect_extreme(queue, (double[]){1, 0.0, -0.0}, 3, FERRY_MIN, 1);
    expect_extreme(queue, (double[]){-1, -0.0, 0.0}, 3, FERRY_MAX, 1);
}

DEVICE_TEST(floats_are_widened_before_they_are_added) {
    const float values[] = {0x1p30f, 1, 1, 1};
    const float *in = upload(queue, values, sizeof values);
    double *sum = host_zeros(sizeof *sum);
    expect_ok(ferry_reduce(queue, sum, in, 4, FERRY_SUM));
    expect_elements(queue, sum, double, 0x1p30 + 3);
}

DEVICE_TEST(a_sum_has_the_same_bits_on_every_run_under_load) {
    enum { RUNS = 100, BUSY_CELLS = 100000 };
    size_t n = long_length(device) < 250000 ? 50000 : 250000;
    const double *in = upload(queue, repeated(0.1, n), n * sizeof *in);
    ferry_queue *busy = test_queue(device, 0);
    uint32_t *busy_cells = device_zeros(busy, BUSY_CELLS * sizeof *busy_cells);
    double *sums = device_zeros(queue, RUNS * sizeof *sums);
    for (size_t run = 0; run < RUNS; run++) {
        expect_ok(enqueue_step(busy, busy_cells, BUSY_CELLS, 1));
        expect_ok(ferry_reduce(queue, &sums[run], in, n, FERRY_SUM));
    }
    double first = *(const double *)download(queue, sums, sizeof first);
    assert_true(fabs(first - 0.1 * (double)n) < 1e-6);
    expect_contents(queue, sums, repeated(first, RUNS), RUNS * sizeof first);
}

DEVICE_TEST(a_sum_has_the_same_bits_wherever_its_input_lies) {
    enum { OFFSETS = 5 };
    size_t n = long_length(device);
    float *values = host_zeros(n * sizeof *values);
    double exact = 0;
    double magnitude = 0;
    for (size_t i = 0; i < n; i++) {
        values[i] = (float)(int32_t)random_bits() / (float)(1U << i % 20);
        exact += values[i];
        magnitude += fabsf(values[i]);
    }
    float *sum = host_zeros(sizeof *sum);
    expect_ok(
        ferry_reduce_f32(queue, sum, upload(queue, values, n * sizeof *values), n, FERRY_SUM));
    expect_ok(ferry_queue_wait(queue));
    const float first = *sum;
    assert_true(fabs(first - exact) < 1e-6 * magnitude);

    size_t bytes = (n + OFFSETS) * sizeof *values;
    for (memory_kind kind = MEMORY_PINNED; kind < MEMORY_KINDS; kind++) {
        float *room = place(queue, kind, host_zeros(bytes), bytes);
        for (size_t offset = 0; offset < OFFSETS; offset++) {
            test_case("offset %zu of %s memory", offset, memory_kind_name(kind));
            *sum = 0;
            expect_ok(ferry_copy(queue, room + offset, values, n * sizeof *values));
            expect_ok(ferry_reduce(queue, sum, room + offset, n, FERRY_SUM));
            expect_elements(queue, sum, float, first);
        }
    }
}
