/* Lower and upper bounds, against counting. */
#include "support/test.h"

#include <ferry/search.h>
#include <math.h>

#define UNTOUCHED SIZE_MAX

/* `ascending` is sorted and has no equal elements but those at 2 and 3. */
#define CHECK_ORDER(type, ...)                                                                     \
    do {                                                                                           \
        test_case(#type);                                                                          \
        const type ascending[6] = {__VA_ARGS__};                                                   \
        const type *in = upload(queue, ascending, sizeof ascending);                               \
        expect_ok(ferry_lower_bound(queue, positions, in, in, 6, 6));                              \
        expect_ok(ferry_upper_bound(queue, positions + 6, in, in, 6, 6));                          \
        expect_elements(queue, positions, size_t, 0, 1, 2, 2, 4, 5, 1, 2, 4, 4, 5, 6);             \
    } while (0)

#define CHECK_SIGNED(type, greatest) CHECK_ORDER(type, -(greatest) - 1, -1, 0, 0, 1, greatest)
#define CHECK_UNSIGNED(type, greatest) CHECK_ORDER(type, 0, 1, 9, 9, (greatest) / 2 + 1, greatest)

DEVICE_TEST(every_type_is_searched_in_the_order_of_sorts) {
    size_t *positions = device_array(queue, 12 * sizeof *positions);
    CHECK_SIGNED(int8_t, INT8_MAX);
    CHECK_SIGNED(int16_t, INT16_MAX);
    CHECK_SIGNED(int32_t, INT32_MAX);
    CHECK_SIGNED(long long, INT64_MAX);
    CHECK_UNSIGNED(uint8_t, UINT8_MAX);
    CHECK_UNSIGNED(uint16_t, UINT16_MAX);
    CHECK_UNSIGNED(uint32_t, UINT32_MAX);
    CHECK_UNSIGNED(uint64_t, UINT64_MAX);
    CHECK_ORDER(float, -INFINITY, -1, 0.0f, -0.0f, INFINITY, -NAN);
    CHECK_ORDER(double, -1, -0x1p-1074, -0.0, 0.0, 0x1p-1074, (double)NAN);

    const float *nans = upload(queue, (float[]){1, NAN, -NAN}, 3 * sizeof *nans);
    expect_ok(ferry_lower_bound_f32(queue, positions, nans, nans, 3, 3));
    expect_ok(ferry_upper_bound_f32(queue, positions + 3, nans, nans, 3, 3));
    expect_elements(queue, positions, size_t, 0, 1, 1, 1, 3, 3);
}

/* Element i is i / 3 * 2, so it has runs and gaps. */
static const int64_t *runs_and_gaps(ferry_queue *queue, size_t count) {
    int64_t *sorted = host_zeros((count + 1) * sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (int64_t)(i / 3 * 2);
    }
    return upload(queue, sorted, (count + 1) * sizeof *sorted);
}

static size_t count_below(int64_t value, size_t sorted_count) {
    return value <= 0 ? 0 : ferry_detail_min_size((size_t)(value + 1) / 2 * 3, sorted_count);
}

static void check_bounds(ferry_queue *queue, size_t sorted_count, size_t n) {
    test_case("%zu values in %zu", n, sorted_count);
    const int64_t *sorted = runs_and_gaps(queue, sorted_count);
    size_t bytes = (n + 1) * sizeof(size_t);
    int64_t *values = host_zeros(bytes);
    size_t *lower = host_zeros(bytes);
    size_t *upper = host_zeros(bytes);
    for (size_t i = 0; i < n; i++) {
        values[i] = (int64_t)(random_bits() % (sorted_count * 2 / 3 + 6)) - 2;
        lower[i] = count_below(values[i], sorted_count);
        upper[i] = count_below(values[i] + 1, sorted_count);
    }
    int64_t *in = upload(queue, values, bytes);
    size_t *positions = device_array(queue, bytes);
    lower[n] = UNTOUCHED;
    expect_ok(ferry_fill(queue, positions, &lower[n], n + 1, sizeof *positions));
    expect_ok(ferry_lower_bound(queue, positions, sorted, in, sorted_count, n));
    expect_contents(queue, positions, lower, bytes);
    expect_ok(ferry_upper_bound(queue, (size_t *)in, sorted, in, sorted_count, n));
    expect_contents(queue, in, upper, bytes);
}

DEVICE_TEST(bounds_are_right_at_every_length_and_in_place) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        check_bounds(queue, test_length(device, i), 513);
        check_bounds(queue, 1000, test_length(device, i));
    }
    lower_group_limit(device, 3);
    check_bounds(queue, 77, 5000);
}

/* So many that a GPU copies the array to shared memory. */
DEVICE_TEST(many_values_are_found_in_a_short_array) {
    const size_t lengths[] = {0, 1, 127, 1024};
    ferry_device_properties properties;
    expect_ok(ferry_device_get_properties(device, &properties));
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        check_bounds(queue, lengths[i], properties.compute_units * 16 * (lengths[i] + 1024) + 77);
    }
}

typedef struct record {
    int32_t fields[5];
} record;

#define DESCENDS_IN(a, b, field) ((a).fields[field] > (b).fields[field])
#define FERRY_NAME by_field
#define FERRY_KEY_TYPE record
#define FERRY_CONTEXT int
#define FERRY_LESS DESCENDS_IN
#include <ferry/algo/search.h>

DEVICE_TEST(a_users_order_gets_its_context) {
    const record records[] = {{{4, 9}}, {{3, 5}}, {{2, 5}}, {{2, 1}}};
    const record *in = upload(queue, records, sizeof records);
    size_t *positions = device_array(queue, 8 * sizeof *positions);
    expect_ok(by_field_lower_bound(queue, positions, in, in, 0, 4, 4));
    expect_ok(by_field_upper_bound(queue, positions + 4, in, in, 1, 4, 4));
    expect_elements(queue, positions, size_t, 0, 1, 2, 2, 1, 3, 3, 4);
    expect_error(by_field_upper_bound(queue, positions, in, in, 1, 5, 4), FERRY_ERR_BOUNDS,
                 "by_field_upper_bound", "sorted");
}

DEVICE_TEST(bad_arguments_to_searches_are_refused) {
    size_t *a = device_zeros(queue, 8 * sizeof *a);
    size_t *b = device_zeros(queue, 8 * sizeof *b);
    const size_t *none = NULL;
    expect_error(ferry_lower_bound(NULL, a, b, b, 8, 8), FERRY_ERR_ARGUMENT, "ferry_lower_bound");
    expect_error(ferry_upper_bound(queue, NULL, b, b, 8, 8), FERRY_ERR_ARGUMENT, "positions");
    expect_error(ferry_upper_bound(queue, a, none, b, 8, 8), FERRY_ERR_ARGUMENT, "sorted");
    expect_error(ferry_upper_bound(queue, a, b, b + 1, 8, 8), FERRY_ERR_BOUNDS, "values");
    expect_error(ferry_upper_bound(queue, a, a, b, 8, 8), FERRY_ERR_OVERLAP, "sorted");
    expect_error(ferry_upper_bound(queue, a, b, a + 1, 8, 4), FERRY_ERR_OVERLAP, "values");
    expect_error(ferry_lower_bound_ex(queue, a, b, b, 8, 8, (ferry_search_options){NULL, a}),
                 FERRY_ERR_OVERLAP, "options.sorted_count");
    expect_ok(ferry_upper_bound(queue, a, none, b, 0, 8));
}
