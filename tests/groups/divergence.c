/* Operations that only part of a group or a warp reaches. On a GPU they are undefined. */
#include "shapes.h"

#define FERRY_NAME either
#define FERRY_TYPE bool
#define FERRY_OPERATOR(a, b) ((a) || (b))
#include <ferry/algo/collectives.h>

typedef enum mistake {
    NO_MISTAKE,
    SKIPS_BARRIER,
    EXTRA_BARRIER,
    OTHER_BARRIER,
    SKIPS_SHUFFLE,
    OTHER_WARP_OPERATION,
    SKIPS_REDUCTION,
    SKIPS_INSTANCE,
    MISTAKES
} mistake;

/* In group (2, 1, 0), the items from rank `from` on go wrong. */
static inline void stray(ferry_item it, mistake what, unsigned from, uint32_t *finished) {
    if (ferry_group_id(it, 0) != 2 || ferry_group_id(it, 1) != 1 || ferry_local_rank(it) < from) {
        what = NO_MISTAKE;
    }
    if (what == OTHER_WARP_OPERATION) {
        ferry_warp_ballot(it, true);
    } else if (what != SKIPS_SHUFFLE) {
        ferry_warp_shuffle(it, from, 0);
    }
    if (what != SKIPS_REDUCTION) {
        ferry_group_reduce(it, from, FERRY_SUM);
    }
    if (what != SKIPS_INSTANCE) {
        either_group_scan_inclusive(it, true);
    }
    if (what == OTHER_BARRIER) {
        ferry_barrier_count(it, true);
    } else if (what != SKIPS_BARRIER) {
        ferry_barrier(it);
    }
    if (what == EXTRA_BARRIER) {
        ferry_barrier(it);
    }
    ferry_atomic_add(finished, 1);
}
FERRY_GROUP_KERNEL(stray, mistake, unsigned, uint32_t *);

enum { GROUP_SIZE = 130, ITEMS = 4 * 3 * GROUP_SIZE };

static void expect_report(ferry_queue *queue, mistake what, unsigned from) {
    test_case("mistake %d from rank %u", (int)what, from);
    ferry_range range = ferry_range_groups(ferry_range_2d(4, 3), ferry_range_2d(GROUP_SIZE, 1));
    uint32_t *finished = device_zeros(queue, sizeof *finished);
    expect_ok(stray_launch(queue, range, what, from, finished));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "stray", "group (2, 1, 0)",
                 "divergence.c", what == SKIPS_INSTANCE ? "either_group_scan_inclusive()" : "item");
    assert_null(strstr(ferry_last_error(), ".h:"));

    finished = device_zeros(queue, sizeof *finished);
    expect_ok(stray_launch(queue, range, NO_MISTAKE, from, finished));
    expect_elements(queue, finished, uint32_t, ITEMS);
}

TEST_ON(ON_CPU | ON_HOST, the_next_wait_names_the_kernel_the_group_and_the_place) {
    after_test(restore_warp_width, device);
    for (size_t width = 32; width <= 64; width *= 2) {
        expect_ok(ferry_device_set_warp_width(device, width));
        for (mistake what = SKIPS_BARRIER; what < MISTAKES; what++) {
            expect_report(queue, what, 1);
            expect_report(queue, what, GROUP_SIZE - 1);
            /* Whole warps may differ in their warp operations, and in nothing else. */
            if (what != SKIPS_SHUFFLE && what != OTHER_WARP_OPERATION) {
                expect_report(queue, what, 64);
            }
        }
    }
}

TEST_ON(ON_CPU | ON_HOST, a_split_launch_names_the_group_in_the_whole_range) {
    lower_group_limit(device, 1);
    expect_report(queue, SKIPS_BARRIER, 1);
}

/* The volatile copy keeps the compiler from refusing the call. */
static inline void not_in_a_group(ferry_item it) {
    volatile ferry_item hidden = it;
    ferry_barrier(hidden);
}
FERRY_KERNEL(not_in_a_group);

TEST_ON(ON_CPU | ON_HOST, a_barrier_among_independent_items_is_reported) {
    expect_ok(not_in_a_group_launch(queue, ferry_range_1d(100)));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "not_in_a_group", "FERRY_GROUP_KERNEL");
}
