/* Operators that do not commute see neighbours in order, and never padding or the identity. */
#include "support/audit.h"
#include "support/test.h"

/* Joining two that do not touch marks the result. So does joining the identity. */
typedef struct interval {
    uint32_t begin, end, broken;
} interval;

#define NO_INTERVAL {77, 77, 1}

static inline interval join(interval earlier, interval later) {
    return (interval){earlier.begin, later.end,
                      earlier.broken | later.broken | (earlier.end != later.begin)};
}

/* They start at 1, so that a value of zeros touches none of them. */
static inline interval interval_at(size_t i) {
    return (interval){(uint32_t)i + 1, (uint32_t)i + 2, 0};
}

#define FERRY_NAME join_array
#define FERRY_TYPE interval
#define FERRY_OPERATOR join
#define FERRY_IDENTITY NO_INTERVAL
#include <ferry/algo/reduce.h>

#define FERRY_NAME join_indices
#define FERRY_TYPE interval
#define FERRY_OPERATOR join
#define FERRY_IDENTITY NO_INTERVAL
#define FERRY_INDEX_FUNCTION interval_at
#include <ferry/algo/reduce.h>

#define INTERVAL_OF_ITEM(it, range) interval_at(audit_item(it, range))
#define FERRY_NAME join_items
#define FERRY_TYPE interval
#define FERRY_OPERATOR join
#define FERRY_IDENTITY NO_INTERVAL
#define FERRY_CONTEXT audited_range
#define FERRY_ITEM_FUNCTION INTERVAL_OF_ITEM
#include <ferry/algo/reduce.h>

/* x -> scale x + shift. It is small enough for a vector load to bring several. */
typedef struct affine {
    uint16_t scale, shift;
} affine;

static inline affine compose(affine first, affine then) {
    return (affine){(uint16_t)((uint32_t)first.scale * then.scale),
                    (uint16_t)((uint32_t)first.shift * then.scale + then.shift)};
}

#define FERRY_NAME compose_all
#define FERRY_TYPE affine
#define FERRY_OPERATOR compose
#define FERRY_IDENTITY {1, 0}
#include <ferry/algo/reduce.h>

static void expect_joined(ferry_queue *queue, const interval *out, size_t n) {
    interval expected = n == 0 ? (interval)NO_INTERVAL : (interval){1, (uint32_t)n + 1, 0};
    expect_contents(queue, out, &expected, sizeof expected);
}

static void expect_intervals_join(ferry_queue *queue, size_t n) {
    test_case("%zu intervals", n);
    interval *values = host_zeros(n * sizeof *values);
    for (size_t k = 0; k < n; k++) {
        values[k] = interval_at(k);
    }
    interval *out = upload(queue, random_bytes(2 * sizeof *out), 2 * sizeof *out);
    expect_ok(join_array(queue, &out[0], upload(queue, values, n * sizeof *values), n));
    expect_ok(join_indices(queue, &out[1], n));
    expect_joined(queue, &out[0], n);
    expect_joined(queue, &out[1], n);
}

DEVICE_TEST(intervals_join_only_with_their_neighbours) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        expect_intervals_join(queue, test_length(device, i));
    }
}

DEVICE_TEST(order_holds_under_a_low_group_limit) {
    lower_group_limit(device, 3);
    expect_intervals_join(queue, 100003);
}

DEVICE_TEST(the_initial_value_is_read_at_the_call_and_comes_first) {
    for (size_t i = 0; i + 1 < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        test_case("%zu intervals", n);
        interval *out = host_zeros(sizeof *out);
        interval initial = {0, 1, 0};
        gate *held = close_gate(queue);
        expect_ok(join_indices_ex(queue, out, n, (join_indices_options){.initial = &initial}));
        initial.broken = 1;
        open_gate(held);
        expect_elements(queue, out, uint32_t, 0, (uint32_t)n + 1, 0);
    }
}

DEVICE_TEST(the_items_of_a_range_count_along_dimension_zero_first) {
    const size_t far = (size_t)1 << 40;
    const ferry_range ranges[] = {
        {.dims = 1, .global = {5003, 9, 9}, .local = {100, 9, 9}, .offset = {far, 9, 9}},
        {.dims = 2, .global = {301, 257}, .local = {16, 16}, .offset = {1, 1}},
        {.dims = 2, .global = {1, 3000}, .local = {4, 7}},
        {.dims = 2, .global = {20011, 2}, .local = {256, 1}},
        {.dims = 3, .global = {37, 29, 41}, .local = {8, 3, 2}, .offset = {2, far, 5}},
        {.dims = 3, .global = {64, 16, 8}, .local = {32, 4, 2}},
        {.dims = 3, .global = {1, 1, 1}, .local = {1, 1, 1}},
        {.dims = 3, .global = {5, 0, 5}, .local = {1, 1, 1}}};
    interval *out = device_zeros(queue, sizeof *out);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        test_case("range %zu", i);
        expect_ok(join_items(queue, out, audited(ranges[i]), ranges[i]));
        expect_joined(queue, out, item_count(audited(ranges[i])));
    }
}

DEVICE_TEST(a_bad_range_is_refused) {
    interval *out = device_zeros(queue, sizeof *out);
    audited_range unused = audited(ferry_range_1d(1));
    expect_error(join_items(queue, out, unused, (ferry_range){0}), FERRY_ERR_ARGUMENT, "join_items",
                 "dims");
    expect_error(join_items(queue, out, unused, ferry_range_3d(SIZE_MAX / 2, 2, 2)),
                 FERRY_ERR_ARGUMENT, "join_items", "range");
    ferry_range wide = {.dims = 1, .global = {4096}, .local = {2048}};
    expect_error(join_items(queue, out, unused, wide), FERRY_ERR_LIMIT, "join_items", "2048");
    expect_elements(queue, out, uint32_t, 0, 0, 0);
}

DEVICE_TEST(four_affine_maps_compose_in_order) {
    const affine maps[] = {{2, 1}, {3, 0}, {1, 5}, {2, 2}};
    const affine *in = upload(queue, maps, sizeof maps);
    affine *out = device_zeros(queue, 5 * sizeof *out);
    for (size_t n = 0; n <= 4; n++) {
        expect_ok(compose_all(queue, &out[n], in, n));
    }
    expect_elements(queue, out, uint16_t, 1, 0, 2, 1, 6, 3, 6, 8, 12, 18);
}

DEVICE_TEST(affine_maps_compose_in_order_at_any_alignment) {
    size_t count = long_length(device) + 4;
    affine *maps = random_bytes(count * sizeof *maps);
    for (size_t k = 0; k < count; k++) {
        maps[k].scale |= 1; /* an even scale would soon erase all that came before */
    }
    const affine *in = upload(queue, maps, count * sizeof *in);
    affine *out = device_zeros(queue, sizeof *out);
    for (size_t i = 0; i < (size_t)TEST_LENGTHS * 4; i++) {
        size_t n = test_length(device, i / 4);
        size_t offset = i % 4;
        test_case("%zu maps at offset %zu", n, offset);
        expect_ok(compose_all(queue, out, in + offset, n));
        affine expected = {1, 0};
        for (size_t k = 0; k < n; k++) {
            expected = compose(expected, maps[offset + k]);
        }
        expect_contents(queue, out, &expected, sizeof expected);
    }
}
