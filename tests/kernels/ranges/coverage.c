/* Each item of a range runs once and sees the whole range, however the launch is split. */
#include "support/audit.h"
#include "support/test.h"

static inline void count_visit(ferry_item it, audited_range range, uint32_t *visits) {
    uint32_t *own = &visits[audit_item(it, range)];
    __atomic_fetch_add(own, 1, __ATOMIC_RELAXED);
}
FERRY_KERNEL(count_visit, audited_range, uint32_t *);

static inline void note_group_size(ferry_item it, size_t *sizes) {
    if (ferry_global_id(it, 0) + ferry_global_id(it, 1) + ferry_global_id(it, 2) == 0) {
        for (unsigned dim = 0; dim < 3; dim++) {
            sizes[dim] = ferry_local_size(it, dim);
        }
    }
}
FERRY_KERNEL(note_group_size, size_t *);

static void expect_visits(ferry_queue *queue, ferry_range launched, audited_range seen) {
    test_case("%zu x %zu x %zu in groups of %zu x %zu x %zu from (%zu, %zu, %zu)", seen.x.global,
              seen.y.global, seen.z.global, seen.x.local, seen.y.local, seen.z.local, seen.x.offset,
              seen.y.offset, seen.z.offset);
    size_t items = item_count(seen);
    uint32_t *visits = device_zeros(queue, (items + 1) * sizeof *visits);
    expect_ok(count_visit_launch(queue, launched, seen, visits));
    const uint32_t *items_with_wrong_queries = visits + items;
    expect_elements(queue, items_with_wrong_queries, uint32_t, 0);
    expect_cells(queue, visits, items, 1);
}

static void expect_each_item_once(ferry_queue *queue, ferry_range range) {
    expect_visits(queue, range, audited(range));
}

DEVICE_TEST(split_ranges_run_each_item_once_in_every_axis_order) {
    static const size_t sizes[][3] = {{10, 12, 11}, {16, 12, 14}, {16, 16, 13}, {16, 16, 16},
                                      {20, 16, 16}, {19, 22, 16}, {21, 20, 18}, {23, 13, 10},
                                      {23, 24, 12}, {22, 16, 11}};
    static const size_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                       {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    lower_group_limit(device, 4);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (size_t j = 0; j < COUNT_OF(orders); j++) {
            ferry_range range = {.dims = 3, .local = {3, 3, 3}};
            for (size_t dim = 0; dim < 3; dim++) {
                range.global[dim] = sizes[i][orders[j][dim]];
            }
            expect_each_item_once(queue, range);
        }
    }
}

/* Members beyond `dims` are left random, since they must be ignored. */
static ferry_range random_range(unsigned dims) {
    static const size_t most_items[] = {3000, 90, 25};
    static const size_t most_local[] = {256, 16, 6};
    static const size_t offsets[] = {0, 5, UINT32_MAX - 2, (size_t)1 << 62};
    ferry_range range = {.dims = dims};
    for (unsigned dim = 0; dim < 3; dim++) {
        range.global[dim] = dim < dims ? 1 + random_bits() % most_items[dims - 1] : random_bits();
        range.local[dim] = dim < dims ? 1 + random_bits() % most_local[dims - 1] : random_bits();
        range.offset[dim] = offsets[random_bits() % COUNT_OF(offsets)];
    }
    return range;
}

DEVICE_TEST(offsets_and_ragged_edges_hold_with_and_without_splitting) {
    for (unsigned round = 0; round < 120; round++) {
        if (round == 75) {
            lower_group_limit(device, 5);
        }
        expect_each_item_once(queue, random_range(1 + round % 3));
    }
}

DEVICE_TEST(group_counts_may_exceed_a_gpus_grid) {
    static const size_t counts[][3] = {{1, 65536, 1}, {2, 70000, 2}, {1, 1, 65537}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        ferry_range groups = ferry_range_3d(counts[i][0], counts[i][1], counts[i][2]);
        expect_each_item_once(queue, ferry_range_groups(groups, ferry_range_3d(2, 1, 2)));
    }
    expect_each_item_once(queue,
                          ferry_range_groups(ferry_range_1d((1 << 21) + 1), ferry_range_1d(2)));
}

DEVICE_TEST(the_largest_group_may_lie_along_any_dimension) {
    size_t largest = properties_of(device).max_group_size;
    for (size_t dim = 0; dim < 3; dim++) {
        ferry_range range = {.dims = 3, .global = {2, 2, 2}, .local = {1, 1, 1}};
        range.local[dim] = largest;
        expect_each_item_once(queue, range);
        range.global[dim] = 2 * largest + 1;
        expect_each_item_once(queue, range);
    }
}

DEVICE_TEST(a_pending_launch_survives_a_change_of_the_group_limit) {
    enum { CELLS = 10000 };
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    gate *held = close_gate(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    lower_group_limit(device, 1);
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(ferry_device_set_max_group_count(device, 0, 0, 0));
    open_gate(held);
    expect_cells(queue, cells, CELLS, 12);
}

static ferry_range with_chosen_group_size(ferry_queue *queue, ferry_range range) {
    size_t *sizes = device_zeros(queue, sizeof range.local);
    expect_ok(note_group_size_launch(queue, range, sizes));
    memcpy(range.local, download(queue, sizes, sizeof range.local), sizeof range.local);
    return range;
}

DEVICE_TEST(a_chosen_group_size_is_consistent_and_the_same_as_the_hosts) {
    ferry_queue *host = test_queue(ferry_device_find("host"), 0);
    const ferry_range ranges[] = {ferry_range_1d(1),
                                  ferry_range_1d(100003),
                                  ferry_range_2d(301, 67),
                                  ferry_range_2d(1, 5000),
                                  ferry_range_3d(37, 29, 11),
                                  ferry_range_3d(2, 3, 1000),
                                  {.dims = 3, .global = {70, 20, 9}, .local = {0, 7, 0}},
                                  {.dims = 2, .global = {70, 600}, .local = {0, 256}}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        ferry_range settled = with_chosen_group_size(host, ranges[i]);
        for (size_t dim = 0; dim < 3; dim++) {
            assert_true(ranges[i].local[dim] == 0 || settled.local[dim] == ranges[i].local[dim]);
        }
        expect_visits(queue, ranges[i], audited(settled));
    }
}

/* libomptarget would run only as many blocks as it is told here. */
CHILD_PROGRAM(cover_ranges_with_few_blocks) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    expect_each_item_once(queue, (ferry_range){.dims = 2, .global = {700, 300}, .local = {32, 32}});
    expect_each_item_once(queue,
                          (ferry_range){.dims = 3, .global = {90, 9, 33}, .local = {1, 1, 8}});
    expect_each_item_once(queue, (ferry_range){.dims = 1, .global = {100001}, .local = {256}});
    clean_up();
}

TEST_ON(ON_GPU, a_limit_on_openmp_teams_drops_no_work) {
    expect_child_passes_on(device, cover_ranges_with_few_blocks, "OMP_NUM_TEAMS=19",
                           "FERRY_ENGINE=tasks");
}

/* A stream shifts its blocks so that warps are aligned, and folds what is too tall for CUDA. */
DEVICE_TEST(offsets_and_tall_ranges_lose_no_item) {
    const size_t widths[] = {1, 255, 256, 4095, 4096, 4097};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        expect_each_item_once(
            queue, (ferry_range){
                       .dims = 2, .global = {widths[i], 3}, .local = {128, 2}, .offset = {31, 1}});
    }
    expect_each_item_once(queue,
                          (ferry_range){.dims = 3, .global = {2, 1, 300}, .local = {1, 1, 128}});
    expect_each_item_once(queue, (ferry_range){.dims = 2, .global = {32, 66000}, .local = {32, 1}});
}
