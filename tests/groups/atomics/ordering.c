/* Acquire, release and fences, and the order in which groups start, on which look-backs rely. */
#include "groups/shapes.h"

/* Each group waits for the one before it. Only the flags are read and written atomically. */
static inline void count_along(ferry_item it, uint32_t *ready, size_t *totals) {
    size_t group = group_index(it);
    size_t items = ferry_barrier_count(it, true);
    if (ferry_local_rank(it) != 0) {
        return;
    }
    while (group > 0 && ferry_load_acquire(&ready[group - 1]) == 0) {
    }
    totals[group] = (group > 0 ? totals[group - 1] : 0) + items;
    ferry_store_release(&ready[group], 1);
}
FERRY_GROUP_KERNEL(count_along, uint32_t *, size_t *);

static void check_chain(ferry_queue *queue, shape at) {
    size_t *expected = host_zeros(at.groups * sizeof *expected);
    for (size_t group = 0, total = 0; group < at.groups; group++) {
        total += at.group_of[total].count;
        expected[group] = total;
    }
    size_t *totals = device_zeros(queue, at.groups * sizeof *totals);
    expect_ok(count_along_launch(queue, at.range, device_zeros(queue, at.groups * sizeof(uint32_t)),
                                 totals));
    expect_contents(queue, totals, expected, at.groups * sizeof *totals);
}

DEVICE_TEST(a_group_may_wait_for_the_one_before_it) {
    for_each_shape(device, queue, check_chain);
}

DEVICE_TEST(a_chain_may_have_more_groups_than_run_at_once) {
    ferry_device_properties properties = properties_of(device);
    size_t per_unit = properties.kind == FERRY_DEVICE_GPU ? 100 : 10;
    ferry_range range = {
        .dims = 2, .global = {3 * per_unit, 2 * properties.compute_units}, .local = {3, 2}};
    check_chain(queue, shape_of(queue, range, properties.warp_width));
}

enum { GROUP_FENCE, DEVICE_FENCE, SYSTEM_FENCE };

static inline void fence(int scope) {
    if (scope == GROUP_FENCE) {
        ferry_fence_group();
    } else if (scope == DEVICE_FENCE) {
        ferry_fence_device();
    } else {
        ferry_fence_system();
    }
}

/* Whichever item comes last adds up what all have written. */
static inline void sum_when_last(ferry_item it, int scope, size_t *parts, size_t *arrived,
                                 size_t *sum) {
    size_t n = ferry_global_size(it, 0);
    parts[ferry_global_id(it, 0)] = ferry_global_id(it, 0) + 1;
    fence(scope);
    if (ferry_atomic_add(arrived, 1) + 1 == n) {
        fence(scope);
        for (size_t i = 0; i < n; i++) {
            *sum += parts[i];
        }
    }
}
FERRY_GROUP_KERNEL(sum_when_last, int, size_t *, size_t *, size_t *);

DEVICE_TEST(fences_publish_what_came_before_an_atomic) {
    for (int scope = GROUP_FENCE; scope <= SYSTEM_FENCE; scope++) {
        test_case("scope %d", scope);
        ferry_range range = groups_of(256, scope == GROUP_FENCE ? 1 : 200);
        size_t n = range.global[0];
        size_t *sum = device_zeros(queue, sizeof *sum);
        expect_ok(sum_when_last_launch(queue, range, scope, device_zeros(queue, n * sizeof(size_t)),
                                       device_zeros(queue, sizeof(size_t)), sum));
        expect_elements(queue, sum, size_t, n *(n + 1) / 2);
    }
}
