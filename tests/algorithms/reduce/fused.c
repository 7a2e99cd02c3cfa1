/* Commutative reductions of mapped elements, index functions and ranges. */
#include "support/test.h"

/* Several results at once. Padding or the identity would show in `count` or `least`. */
typedef struct summary {
    uint64_t count, sum;
    uint32_t least, greatest;
} summary;

#define NO_SUMMARY {1000, 1000, 0, UINT32_MAX}

static inline summary summary_of(uint32_t value) {
    return (summary){1, value, value, value};
}

static inline summary merge(summary a, summary b) {
    return (summary){a.count + b.count, a.sum + b.sum, a.least < b.least ? a.least : b.least,
                     a.greatest > b.greatest ? a.greatest : b.greatest};
}

static inline summary summary_of_raised(uint16_t value, uint32_t by) {
    return summary_of(value + by);
}
#define FERRY_NAME summarise_raised
#define FERRY_TYPE summary
#define FERRY_OPERATOR merge
#define FERRY_IDENTITY NO_SUMMARY
#define FERRY_COMMUTATIVE 1
#define FERRY_INPUT_TYPE uint16_t
#define FERRY_CONTEXT uint32_t
#define FERRY_MAP summary_of_raised
#include <ferry/algo/reduce.h>

typedef struct padded_matrix {
    const uint32_t *values;
    uint32_t *visits;
    size_t ld, rows_apart;
} padded_matrix;

static inline summary summary_at(ferry_item it, padded_matrix matrix) {
    size_t column = ferry_global_id(it, 1) + matrix.rows_apart * ferry_global_id(it, 2);
    size_t at = ferry_global_id(it, 0) + matrix.ld * column;
    __atomic_fetch_add(&matrix.visits[at], 1, __ATOMIC_RELAXED);
    return summary_of(ferry_load_cached(&matrix.values[at]));
}
#define FERRY_NAME summarise_box
#define FERRY_TYPE summary
#define FERRY_OPERATOR merge
#define FERRY_IDENTITY NO_SUMMARY
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT padded_matrix
#define FERRY_ITEM_FUNCTION summary_at
#include <ferry/algo/reduce.h>

typedef struct axpy_arrays {
    double *y;
    const double *x;
} axpy_arrays;

static inline double update_and_square(size_t i, axpy_arrays arrays) {
    arrays.y[i] += 2 * ferry_load_cached(&arrays.x[i]);
    return arrays.y[i] * arrays.y[i];
}
#define FERRY_NAME update_and_norm
#define FERRY_TYPE double
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0.0
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT axpy_arrays
#define FERRY_INDEX_FUNCTION update_and_square
#include <ferry/algo/reduce.h>

/* A value and a context that take up 1 KiB together. */
typedef struct tallies {
    uint32_t counts[20];
} tallies;

typedef struct classes {
    uint8_t of[1024 - sizeof(tallies)];
} classes;

static inline tallies tally_at(size_t i, classes table) {
    tallies one = {{0}};
    one.counts[table.of[i % sizeof table.of] % COUNT_OF(one.counts)] = 1;
    return one;
}

static inline tallies add_tallies(tallies a, tallies b) {
    for (size_t k = 0; k < COUNT_OF(a.counts); k++) {
        a.counts[k] += b.counts[k];
    }
    return a;
}
#define FERRY_NAME count_classes
#define FERRY_TYPE tallies
#define FERRY_OPERATOR add_tallies
#define FERRY_IDENTITY {{0}}
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT classes
#define FERRY_INDEX_FUNCTION tally_at
#include <ferry/algo/reduce.h>

DEVICE_TEST(mapped_elements_give_several_results_and_no_padding) {
    size_t count = long_length(device) + 8;
    const uint16_t *values = random_bytes(count * sizeof *values);
    const uint16_t *in = upload(queue, values, count * sizeof *in);
    summary *out = device_zeros(queue, sizeof *out);
    for (size_t i = 0; i < (size_t)TEST_LENGTHS * 2; i++) {
        size_t n = test_length(device, i / 2);
        size_t offset = i % 2 * (1 + i % 7);
        test_case("%zu elements at offset %zu", n, offset);
        expect_ok(summarise_raised(queue, out, in + offset, 5, n));
        summary expected = NO_SUMMARY;
        for (size_t k = 0; k < n; k++) {
            summary one = summary_of_raised(values[offset + k], 5);
            expected = k == 0 ? one : merge(expected, one);
        }
        expect_contents(queue, out, &expected, sizeof expected);
    }
}

static bool holds(ferry_range range, const size_t position[3]) {
    for (size_t dim = 0; dim < 3; dim++) {
        if (position[dim] - range.offset[dim] >= (dim < range.dims ? range.global[dim] : 1)) {
            return false;
        }
    }
    return true;
}

DEVICE_TEST(a_range_visits_the_inside_of_a_padded_box_once) {
    const size_t ld = 150;
    const size_t rows_apart = 40;
    const size_t cells = ld * rows_apart * 24;
    const ferry_range ranges[] = {{.dims = 2, .global = {131, 37}, .offset = {1, 1}},
                                  {.dims = 2, .global = {3, 2}, .offset = {140, 30}},
                                  {.dims = 3, .global = {147, 38, 22}, .offset = {2, 1, 1}},
                                  {.dims = 3, .global = {1, 33, 23}, .offset = {9, 0, 0}}};
    const uint32_t *values = random_bytes(cells * sizeof *values);
    padded_matrix matrix = {upload(queue, values, cells * sizeof *values), NULL, ld, rows_apart};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        test_case("range %zu", i);
        uint32_t *visits = host_zeros(cells * sizeof *visits);
        matrix.visits = upload(queue, visits, cells * sizeof *visits);
        summary *out = host_zeros(sizeof *out);
        expect_ok(summarise_box(queue, out, matrix, ranges[i]));
        summary expected = {0, 0, UINT32_MAX, 0};
        for (size_t at = 0; at < cells; at++) {
            if (holds(ranges[i], (size_t[]){at % ld, at / ld % rows_apart, at / ld / rows_apart})) {
                visits[at] = 1;
                expected = merge(expected, summary_of(values[at]));
            }
        }
        expect_contents(queue, out, &expected, sizeof expected);
        expect_contents(queue, matrix.visits, visits, cells * sizeof *visits);
    }
}

/* Small whole numbers keep every sum exact, in any order. */
static double *whole_numbers(size_t count) {
    double *values = host_zeros(count * sizeof *values);
    for (size_t k = 0; k < count; k++) {
        values[k] = (double)(1 + random_bits() % 1000);
    }
    return values;
}

DEVICE_TEST(an_index_function_runs_once_so_it_may_update_arrays) {
    size_t count = long_length(device) + 5000;
    size_t bytes = count * sizeof(double);
    double *y = whole_numbers(count);
    const double *x = whole_numbers(count);
    axpy_arrays arrays = {upload(queue, y, bytes), upload(queue, x, bytes)};
    double *out = host_zeros(sizeof *out);
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        test_case("%zu elements", n);
        expect_ok(update_and_norm(queue, out, arrays, n));
        double expected = 0;
        for (size_t k = 0; k < n; k++) {
            expected += update_and_square(k, (axpy_arrays){y, x});
        }
        expect_elements(queue, out, double, expected);
    }
    expect_contents(queue, arrays.y, y, bytes);
}

DEVICE_TEST(a_value_and_a_context_may_fill_a_kibibyte) {
    const size_t n = 20011;
    const classes *table = random_bytes(sizeof *table);
    tallies expected = {{0}};
    for (size_t k = 0; k < n; k++) {
        expected = add_tallies(expected, tally_at(k, *table));
    }
    tallies *out = host_zeros(sizeof *out);
    expect_ok(count_classes(queue, out, *table, n));
    expect_contents(queue, out, &expected, sizeof expected);
}

DEVICE_TEST(an_instance_refuses_bad_arguments_by_its_own_name) {
    const char *call = "summarise_raised";
    const size_t bytes = 10 * sizeof(summary);
    void *array = device_zeros(queue, bytes);
    summary *out = device_zeros(queue, sizeof *out);
    expect_error(summarise_raised(NULL, out, array, 1, 1), FERRY_ERR_ARGUMENT, call, "queue");
    expect_error(summarise_raised(queue, NULL, array, 1, 1), FERRY_ERR_ARGUMENT, call, "out");
    expect_error(summarise_raised(queue, out, NULL, 1, 1), FERRY_ERR_ARGUMENT, call, "in");
    expect_error(summarise_raised(queue, out, array, 1, bytes), FERRY_ERR_BOUNDS, call, "in");
    expect_error(summarise_raised(queue, (summary *)array + 1, array, 1, bytes / 2),
                 FERRY_ERR_OVERLAP, call, "out");
    expect_error(count_classes(queue, (void *)out, (classes){{0}}, 1), FERRY_ERR_BOUNDS,
                 "count_classes", "out");
    expect_contents(queue, array, host_zeros(bytes), bytes);
    expect_contents(queue, out, host_zeros(bytes), sizeof *out);
}
