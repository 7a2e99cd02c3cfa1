/* Ranges that run nothing, and ranges that a launch refuses. */
#include "support/test.h"

static inline void mark(ferry_item it, uint32_t *flag) {
    (void)it;
    uint32_t *own = flag;
    __atomic_store_n(own, 1, __ATOMIC_RELAXED);
}
FERRY_KERNEL(mark, uint32_t *);

typedef struct bad_range {
    ferry_range range;
    const char *word;
} bad_range;

static void expect_refused(ferry_queue *queue, const bad_range *cases, size_t count,
                           ferry_status status) {
    uint32_t *flag = device_zeros(queue, sizeof *flag);
    for (size_t i = 0; i < count; i++) {
        test_case("range %zu", i);
        expect_error(mark_launch(queue, cases[i].range, flag), status, "mark", cases[i].word);
    }
    expect_cells(queue, flag, 1, 0);
    expect_ok(mark_launch(queue, ferry_range_1d(1), flag));
    expect_cells(queue, flag, 1, 1);
}

DEVICE_TEST(an_empty_range_runs_nothing) {
    const ferry_range ranges[] = {ferry_range_1d(0), ferry_range_2d(0, 5), ferry_range_2d(5, 0),
                                  ferry_range_3d(5, 5, 0),
                                  ferry_range_groups(ferry_range_1d(0), ferry_range_1d(32))};
    uint32_t *flag = device_zeros(queue, sizeof *flag);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        expect_ok(mark_launch(queue, ranges[i], flag));
    }
    expect_cells(queue, flag, 1, 0);
}

DEVICE_TEST(a_malformed_range_is_refused) {
    const size_t huge = (size_t)1 << 40;
    const ferry_range no_dims = {.global = {1}};
    const bad_range cases[] = {
        {no_dims, "dims"},
        {{.dims = 4, .global = {1, 1, 1}}, "dims"},
        {{.dims = 1, .global = {1}, .reserved = {0, 0, 0, 1}}, "reserved"},
        {{.dims = 1, .global = {3}, .offset = {SIZE_MAX - 1}}, "offset"},
        {ferry_range_2d(huge, huge), "range"},
        {ferry_range_groups(no_dims, ferry_range_1d(1)), "ferry_range_groups"},
        {ferry_range_groups(ferry_range_1d(1), no_dims), "ferry_range_groups"},
        {ferry_range_groups(ferry_range_1d(4), ferry_range_2d(4, 0)), "ferry_range_groups"},
        {ferry_range_groups(ferry_range_1d(SIZE_MAX / 2 + 2), ferry_range_1d(2)),
         "ferry_range_groups"}};
    expect_refused(queue, cases, COUNT_OF(cases), FERRY_ERR_ARGUMENT);
}

DEVICE_TEST(a_range_beyond_the_devices_limits_is_refused) {
    const size_t wraps_to_zero = (size_t)1 << 32;
    ferry_device_properties limits = properties_of(device);
    const bad_range cases[] = {
        {{.dims = 1, .global = {4096}, .local = {2048}}, "2048"},
        {{.dims = 1, .global = {4096}, .local = {limits.max_group_size + 1}}, "local"},
        {{.dims = 3, .global = {16, 16, 16}, .local = {16, 16, 8}}, "local"},
        {{.dims = 2, .global = {1, 1}, .local = {wraps_to_zero, wraps_to_zero}}, "local"},
        {{.dims = 1, .global = {1}, .shared_bytes = 1 << 20}, "1048576"},
        {{.dims = 1, .global = {1}, .shared_bytes = limits.max_shared_bytes + 1}, "shared_bytes"},
        {{.dims = 1, .global = {1}, .shared_bytes = SIZE_MAX}, "shared_bytes"}};
    expect_refused(queue, cases, COUNT_OF(cases), FERRY_ERR_LIMIT);
}

TEST(a_launch_needs_a_queue) {
    uint32_t flag = 0;
    expect_error(mark_launch(NULL, ferry_range_1d(1), &flag), FERRY_ERR_ARGUMENT, "mark", "queue");
    assert_int_equal(flag, 0);
}
