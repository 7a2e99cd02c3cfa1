/* To the directives in what a kernel calls, each item is a team of one thread. */
#include "routines.h"
#include "support/test.h"

#include <string.h>

enum { ITEMS = 100, CELLS = ITEMS * ROW, GROUP = 64 };

static inline void alone(ferry_item it, unsigned routine, uint32_t *cells) {
    uint32_t first = (uint32_t)ferry_global_id(it, 0) * ROW;
    count_by(routine, cells + first, first);
}
FERRY_KERNEL(alone, unsigned, uint32_t *);

static inline void together(ferry_item it, unsigned routine, uint32_t *cells) {
    ferry_barrier(it);
    alone(it, routine, cells);
    ferry_barrier(it);
}
FERRY_GROUP_KERNEL(together, unsigned, uint32_t *);

/* Its bounds leave each item fewer registers than a function may take. */
static inline void bounded(ferry_item it, unsigned routine, uint32_t *cells) {
    together(it, routine, cells);
}
FERRY_GROUP_KERNEL_BOUNDED(GROUP, 16, bounded, unsigned, uint32_t *);

static inline void by_pointer(ferry_item it, unsigned choice, uint32_t *cells) {
    uint32_t first = (uint32_t)ferry_global_id(it, 0) * ROW;
    counter *volatile count = choose_counter(choice);
    count(cells + first, first);
}
FERRY_KERNEL(by_pointer, unsigned, uint32_t *);

static void expect_counts(ferry_queue *queue, __typeof__(alone_launch) *launch, unsigned routines) {
    uint32_t expected[CELLS];
    for (uint32_t i = 0; i < CELLS; i++) {
        expected[i] = i;
    }
    ferry_range range = {.dims = 1, .global = {ITEMS}, .local = {GROUP}};
    for (unsigned routine = 0; routine < routines; routine++) {
        test_case("routine %u", routine);
        uint32_t *cells = device_zeros(queue, sizeof expected);
        expect_ok(launch(queue, range, routine, cells));
        expect_contents(queue, cells, expected, sizeof expected);
    }
}

DEVICE_TEST(a_kernel_may_call_routines_with_directives) {
    expect_counts(queue, alone_launch, ROUTINES);
}

DEVICE_TEST(so_may_a_group_kernel) {
    expect_counts(queue, together_launch, ROUTINES);
}

DEVICE_TEST(so_may_a_kernel_with_launch_bounds) {
    expect_counts(queue, bounded_launch, ROUTINES);
}

DEVICE_TEST(it_may_call_them_through_a_pointer) {
    expect_counts(queue, by_pointer_launch, 2);
}

static inline void exclusive(ferry_item it, uint32_t *totals) {
    (void)it;
    count_exclusively(totals);
}
FERRY_KERNEL(exclusive, uint32_t *);

DEVICE_TEST(a_critical_section_excludes_all_other_items) {
    enum { MANY = 3000 };
    if (strncmp(properties_of(device).model, "AMD gfx", strlen("AMD gfx")) == 0) {
        skip();
    }
    uint32_t *totals = device_zeros(queue, 2 * sizeof *totals);
    expect_ok(exclusive_launch(queue, ferry_range_1d(MANY), totals));
    expect_elements(queue, totals, uint32_t, MANY, MANY);
}

static inline void crowd(ferry_item it, uint32_t *threads) {
    threads[ferry_global_id(it, 0)] = count_threads();
}
FERRY_KERNEL(crowd, uint32_t *);

TEST_ON(ON_GPU, the_programs_own_region_still_shares_the_same_routine_among_threads) {
    uint32_t *threads = device_zeros(queue, 2 * sizeof *threads);
#pragma omp target device(ferry_device_omp_number(device)) is_device_ptr(threads)
    threads[1] = count_threads();
    expect_ok(crowd_launch(queue, ferry_range_1d(1), threads));
    expect_elements(queue, threads, uint32_t, 1, 32);
}
