/* Races that ThreadSanitizer must report, and the same work in order, which it must not. */
#include "support/test.h"

#include <sched.h>

enum { RACERS = 2 };

typedef struct course {
    atomic_uint arrived;
    uint64_t cells[RACERS];
} course;

/* Waits for `company` racers to have come, in a way that orders nothing. */
__attribute__((noinline)) static void add_one(course *on, size_t cell, unsigned company) {
    atomic_fetch_add_explicit(&on->arrived, 1, memory_order_relaxed);
    while (atomic_load_explicit(&on->arrived, memory_order_relaxed) < company) {
#if !FERRY_DETAIL_ON_GPU
        sched_yield();
#endif
    }
    on->cells[cell]++;
}

static inline void race_items(ferry_item it, course *on, size_t stride, unsigned company) {
    add_one(on, stride * ferry_global_id(it, 0), company);
}
FERRY_KERNEL(race_items, course *, size_t, unsigned);

static inline void race_groups(ferry_item it, course *on, size_t stride, unsigned company) {
    ferry_barrier(it);
    if (ferry_local_rank(it) == 1) {
        add_one(on, stride * ferry_group_id(it, 0), company);
    }
}
FERRY_GROUP_KERNEL(race_groups, course *, size_t, unsigned);

static ferry_status race_alone(void *on) {
    add_one(on, 0, 0);
    return FERRY_OK;
}

static ferry_status race_in_company(void *on) {
    add_one(on, 0, RACERS);
    return FERRY_OK;
}

static ferry_range groups_of_two(void) {
    return ferry_range_groups(ferry_range_1d(RACERS), ferry_range_1d(2));
}

static ferry_queue *host_queue(void) {
    return test_queue(ferry_device_find("host"), 0);
}

CHILD_PROGRAM(race_of_queues) {
    course *on = host_zeros(sizeof *on);
    for (int racer = 0; racer < RACERS; racer++) {
        expect_ok(ferry_enqueue(host_queue(), race_in_company, on, 0));
    }
    expect_ok(ferry_device_wait(ferry_device_find("host")));
}

CHILD_PROGRAM(race_of_items) {
    ferry_queue *queue = host_queue();
    expect_ok(
        race_items_launch(queue, ferry_range_1d(RACERS), host_zeros(sizeof(course)), 0, RACERS));
    expect_ok(ferry_queue_wait(queue));
}

CHILD_PROGRAM(race_of_groups) {
    ferry_queue *queue = host_queue();
    expect_ok(race_groups_launch(queue, groups_of_two(), host_zeros(sizeof(course)), 0, RACERS));
    expect_ok(ferry_queue_wait(queue));
}

TEST_ON(ON_HOST, ordered_work_is_no_race) {
    course *on = host_zeros(sizeof *on);
    ferry_queue *other = test_queue(device, 0);
    expect_ok(ferry_enqueue(queue, race_alone, on, 0));
    expect_ok(race_items_launch(queue, ferry_range_1d(RACERS), on, 1, 0));
    expect_ok(ferry_queue_wait_event(other, test_event(queue)));
    expect_ok(race_groups_launch(other, groups_of_two(), on, 1, 0));
    expect_ok(ferry_enqueue(other, race_alone, on, 0));
    expect_elements(other, on->cells, uint64_t, 4, 2);
}
