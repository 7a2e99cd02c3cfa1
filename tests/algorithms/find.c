/* Finding and counting. */
#include "support/test.h"

#include <math.h>

DEVICE_TEST(the_first_is_found_wherever_it_lies) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        int *in = device_zeros(queue, (n + 1) * sizeof *in);
        for (size_t first = n, turn = 0; turn < 3; turn++, first /= turn * 2) {
            test_case("n %zu, first %zu", n, first);
            size_t found[2] = {9, 9};
            expect_ok(ferry_fill_n(queue, in + first, -1, n + 1 - first));
            expect_ok(ferry_find_first(queue, &found[0], in, n, FERRY_IS_LESS, 0));
            expect_ok(ferry_count_if(queue, &found[1], in, n, FERRY_IS_LESS, 0));
            expect_elements(queue, found, size_t, first, n - first);
        }
    }
}

/* The counts are for less, equal, at most, greater, unequal and at least. */
#define CHECK_COUNTS(type, value, elements, ...)                                                   \
    do {                                                                                           \
        const type host[] = {LIST elements};                                                       \
        const __typeof__(type) *in = upload(queue, host, sizeof host);                             \
        for (ferry_comparison each = FERRY_IS_LESS; each <= FERRY_IS_AT_LEAST; each++) {           \
            expect_ok(ferry_count_if(queue, &counts[each - 1], in, COUNT_OF(host), each, value));  \
        }                                                                                          \
        expect_elements(queue, counts, size_t, __VA_ARGS__);                                       \
    } while (0)
#define LIST(...) __VA_ARGS__

DEVICE_TEST(every_type_compares_as_in_c) {
    size_t counts[6];
    CHECK_COUNTS(int8_t, -1, (-128, -1, -1, 0, 5, 127), 1, 2, 3, 3, 4, 5);
    CHECK_COUNTS(uint16_t, 40000, (0, 40000, 65535), 1, 1, 2, 1, 2, 2);
    CHECK_COUNTS(int64_t, INT64_MIN, (INT64_MIN, 0, INT64_MAX), 0, 1, 1, 2, 2, 3);
    CHECK_COUNTS(unsigned, UINT32_MAX, (1, UINT32_MAX), 1, 1, 2, 0, 1, 1);
    CHECK_COUNTS(float, 0, (-0.0f, NAN, 1e-45f, -INFINITY), 1, 1, 2, 1, 3, 2);
    CHECK_COUNTS(float, 0.1, (0.1f), 0, 0, 0, 1, 1, 1);
    CHECK_COUNTS(float, 1e300, (INFINITY, 1), 1, 0, 1, 1, 2, 1);
    CHECK_COUNTS(double, NAN, (NAN, 1), 0, 0, 0, 0, 2, 0);
}

typedef struct point {
    float x, y, z;
} point;

static inline bool is_above(point p, float height) {
    return p.z > height;
}

#define FERRY_NAME above
#define FERRY_TYPE point
#define FERRY_CONTEXT float
#define FERRY_PREDICATE is_above
#include <ferry/algo/find.h>

#define FERRY_NAME late
#define FERRY_INDEX_PREDICATE(i) ((i) % 5000 == 4999)
#include <ferry/algo/find.h>

DEVICE_TEST(a_template_tests_elements_or_indices_in_each_replay) {
    const point host[] = {{9, 9, 0}, {0, 0, 2}, {0, 0, 3}, {0, 0, 4}};
    const point *in = upload(queue, host, sizeof host);
    size_t *count = upload(queue, &(size_t){3}, sizeof *count);
    size_t *found = device_zeros(queue, 4 * sizeof *found);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(above_first_ex(queue, &found[0], in, 3.5f, 4, (ferry_find_options){count}));
    expect_ok(above_count_ex(queue, &found[1], in, 1, 4, (ferry_find_options){count}));
    expect_ok(late_first(queue, &found[2], 30000));
    expect_ok(late_count(queue, &found[3], 29999));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_elements(queue, found, size_t, 3, 2, 4999, 5);
    expect_ok(ferry_fill_n(queue, count, 0, 1));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_elements(queue, found, size_t, 0, 0, 4999, 5);
    expect_ok(ferry_fill_n(queue, count, 5, 1));
    expect_bad_input(ferry_graph_replay(queue, graph), FERRY_ERR_BOUNDS, "above_first", "count");
    ferry_graph_destroy(graph);
}

DEVICE_TEST(bad_arguments_to_a_find_are_refused) {
    const uint8_t *in = device_zeros(queue, 4);
    size_t found = 9;
    expect_error(ferry_find_first(queue, &found, in, 5, FERRY_IS_LESS, 0), FERRY_ERR_BOUNDS,
                 "ferry_find_first", "in");
    expect_error(ferry_count_if(queue, NULL, in, 4, FERRY_IS_LESS, 0), FERRY_ERR_ARGUMENT,
                 "ferry_count_if", "out");
    expect_error(ferry_count_if(queue, &found, in, 4, FERRY_IS_LESS, 256), FERRY_ERR_ARGUMENT,
                 "value", "256");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    expect_error(ferry_count_if(queue, &found, in, 4, 0, 1), FERRY_ERR_ARGUMENT, "comparison");
    assert_int_equal(found, 9);
}
