/* Splitting and joining blocks, and what that must not change. */
#include "pools.h"

/* Leaves one idle reservation of `bytes` in the device's pool, and returns its start. */
static char *idle_reservation(ferry_device *device, size_t bytes) {
    ferry_pool *pool = emptied(ferry_device_pool(device));
    ferry_queue *brief = expect_made(ferry_queue_create(device, 0));
    char *memory = allocate(brief, bytes);
    expect_ok(ferry_free(brief, memory));
    expect_ok(ferry_queue_destroy(brief));
    assert_int_equal(statistics_of(pool).cached_bytes, bytes);
    return memory;
}

static bool lies_in(const void *pointer, const void *begin, size_t bytes) {
    return (uintptr_t)pointer - (uintptr_t)begin < bytes;
}

static uint64_t misses_of(ferry_device *device) {
    return statistics_of(ferry_device_pool(device)).misses;
}

DEVICE_TEST(a_freed_block_is_split_and_its_parts_join_again_in_any_order) {
    static const size_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                       {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    char *reserved = idle_reservation(device, 16 * MIB);
    const uint64_t misses = misses_of(device);
    for (size_t turn = 0; turn < 2 * COUNT_OF(orders); turn++) {
        test_case("turn %zu", turn);
        char *parts[3];
        for (size_t i = 0; i < 3; i++) {
            parts[i] = allocate(queue, (3 + i) * MIB);
            assert_true(lies_in(parts[i], reserved, 16 * MIB));
        }
        for (size_t i = 0; i < 3; i++) {
            expect_ok(ferry_free(queue, parts[orders[turn / 2][i]]));
            expect_ok(turn % 2 == 0 ? ferry_queue_wait(queue) : FERRY_OK);
        }
        assert_ptr_equal(allocate(queue, 16 * MIB), reserved);
        expect_ok(ferry_free(queue, reserved));
    }
    assert_int_equal(misses_of(device), misses);
}

DEVICE_TEST(the_rest_of_a_pending_block_stays_with_its_queue) {
    ferry_queue *other = test_queue(device, 0);
    char *reserved = idle_reservation(device, 16 * MIB);
    assert_ptr_equal(allocate(queue, 16 * MIB), reserved);
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, reserved));
    assert_ptr_equal(allocate(queue, 2 * MIB), reserved);
    void *early = allocate(other, 2 * MIB);
    assert_false(lies_in(early, reserved, 16 * MIB));
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    void *late = allocate(other, 2 * MIB);
    assert_true(lies_in(late, reserved, 16 * MIB));
    expect_ok(ferry_free(queue, reserved));
    expect_ok(ferry_free(other, early));
    expect_ok(ferry_free(other, late));
}

DEVICE_TEST(blocks_that_are_pending_on_two_queues_do_not_join) {
    ferry_queue *other = test_queue(device, 0);
    char *reserved = idle_reservation(device, 16 * MIB);
    void *left = allocate(queue, 7 * MIB);
    void *right = allocate(other, 7 * MIB);
    close_gate(queue);
    gate *held = close_gate(other);
    expect_ok(ferry_free(queue, left));
    expect_ok(ferry_free(other, right));
    void *early = allocate(queue, 14 * MIB);
    assert_false(lies_in(early, reserved, 16 * MIB));
    open_gate(held);
    expect_ok(ferry_queue_wait(other));
    assert_ptr_equal(allocate(queue, 14 * MIB), reserved);
    expect_ok(ferry_free(queue, early));
    expect_ok(ferry_free(queue, reserved));
}

DEVICE_TEST(a_joined_block_waits_for_the_later_of_its_frees) {
    ferry_queue *other = test_queue(device, 0);
    char *reserved = idle_reservation(device, 16 * MIB);
    void *parts[] = {allocate(queue, 7 * MIB), allocate(queue, 7 * MIB)};
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, parts[0]));
    gate *later = close_gate(queue);
    expect_ok(ferry_free(queue, parts[1]));
    assert_ptr_equal(allocate(queue, 2 * MIB), reserved);
    open_gate(held);
    await_gate(later);
    void *theirs = allocate(other, 10 * MIB);
    assert_false(lies_in(theirs, reserved, 16 * MIB));
    expect_ok(ferry_free(other, theirs));
    expect_ok(ferry_free(queue, reserved));
}

DEVICE_TEST(a_queue_takes_only_the_idle_memory_that_it_needs) {
    char *reserved = idle_reservation(device, 16 * MIB);
    void *first = allocate(queue, 7 * MIB);
    close_gate(queue);
    expect_ok(ferry_free(queue, first));
    assert_ptr_equal(allocate(queue, 10 * MIB), reserved);
    ferry_queue *other = test_queue(device, 0);
    void *theirs = allocate(other, 5 * MIB);
    assert_true(lies_in(theirs, reserved + 10 * MIB, 6 * MIB));
    expect_ok(ferry_free(other, theirs));
    expect_ok(ferry_free(queue, reserved));
}

/* The sizes need no rounding, so only the gap lies between the two. */
DEVICE_TEST(each_of_two_neighbours_has_its_own_bounds_and_life) {
    char *reserved = idle_reservation(device, 16 * MIB);
    char *left = allocate(queue, MIB);
    char *right = allocate(queue, MIB);
    assert_true(left == reserved && lies_in(right, left + MIB, 4096));
    char *host = host_zeros(2 * MIB);
    expect_error(ferry_copy(queue, left, host, MIB + 1), FERRY_ERR_BOUNDS, "dst");
    expect_error(ferry_copy(queue, left + MIB, host, 1), FERRY_ERR_BOUNDS, "dst");
    expect_error(ferry_copy(queue, host, right - 1, 2), FERRY_ERR_BOUNDS, "src");
    expect_error(ferry_free(queue, left + MIB), FERRY_ERR_ARGUMENT, "not at its start");
    ferry_pointer_properties found;
    expect_ok(ferry_pointer_get_properties(right + 5, &found));
    assert_true(found.base == right && found.bytes == MIB);

    expect_ok(ferry_free(queue, right));
    for (int has_joined = 0; has_joined < 2; has_joined++) {
        expect_error(ferry_free(queue, right), FERRY_ERR_ARGUMENT, "freed already");
        expect_error(ferry_copy(queue, right, host, 1), FERRY_ERR_ARGUMENT, "freed");
        expect_error(enqueue_step(queue, (uint32_t *)(void *)right, 1, 1), FERRY_ERR_ARGUMENT,
                     "freed");
        expect_ok(ferry_copy(queue, left, host, MIB));
        expect_ok(ferry_queue_wait(queue));
        expect_ok(ferry_free(queue, allocate(queue, 32 * MIB)));
    }
    expect_ok(ferry_free(queue, left));
}

static inline void set_last(ferry_item it, uint32_t *end) {
    (void)it;
    end[-1] = 9;
}
FERRY_KERNEL(set_last, uint32_t *);

DEVICE_TEST(a_graph_that_has_the_end_of_a_block_depends_on_that_block_alone) {
    enum { CELLS = MIB / sizeof(uint32_t) };
    idle_reservation(device, 16 * MIB);
    uint32_t *left = allocate(queue, MIB);
    void *right = allocate(queue, MIB);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(set_last_launch(queue, ferry_range_1d(1), left + CELLS));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    expect_ok(ferry_free(queue, right));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, left + CELLS - 1, 1, 9);
    expect_ok(ferry_free(queue, left));
    assert_ptr_equal(allocate(queue, 16 * MIB), left);
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "freed");
    ferry_graph_destroy(graph);
    expect_ok(ferry_free(queue, left));
}

DEVICE_TEST(a_reservation_is_released_only_when_all_of_it_is_free) {
    ferry_pool *pool = ferry_device_pool(device);
    idle_reservation(device, 16 * MIB);
    uint32_t *kept = allocate(queue, MIB);
    expect_ok(ferry_fill(queue, kept, &(uint32_t){3}, MIB / sizeof *kept, sizeof *kept));
    expect_ok(ferry_free(queue, allocate(queue, 2 * MIB)));
    expect_ok(ferry_queue_wait(queue));
    expect_ok(ferry_pool_trim(pool, 0));
    assert_int_equal(statistics_of(pool).cached_bytes, 15 * MIB);
    expect_cells(queue, kept, MIB / sizeof *kept, 3);
    expect_ok(ferry_free(queue, kept));
    expect_ok(ferry_queue_wait(queue));
    expect_ok(ferry_pool_trim(pool, 0));
    assert_int_equal(statistics_of(pool).cached_bytes, 0);
}

DEVICE_TEST(a_tiny_block_does_not_hold_a_large_reservation) {
    char *reserved = idle_reservation(device, 16 * MIB);
    void *large = allocate(queue, MIB);
    void *beside = allocate(queue, 1000);
    expect_ok(ferry_free(queue, large));
    void *after = allocate(queue, 1000);
    assert_false(lies_in(beside, reserved, 16 * MIB) || lies_in(after, reserved, 16 * MIB));
    expect_ok(ferry_free(queue, beside));
    expect_ok(ferry_free(queue, after));
}

DEVICE_TEST(all_of_a_budget_is_usable_after_blocks_of_other_sizes) {
    leave_room_for(emptied(ferry_device_pool(device)), 16 * MIB);
    expect_ok(ferry_free(queue, allocate(queue, 8 * MIB)));
    void *small = allocate(queue, MIB);
    expect_ok(ferry_free(queue, allocate(queue, 15 * MIB)));
    expect_ok(ferry_free(queue, small));
}

DEVICE_TEST(the_free_part_of_a_reservation_does_not_get_round_a_lowered_budget) {
    idle_reservation(device, 16 * MIB);
    void *kept = allocate(queue, MIB);
    leave_room_for(ferry_device_pool(device), 2 * MIB);
    expect_null(ferry_alloc(queue, 3 * MIB, 1), FERRY_ERR_NO_MEMORY, "budget");
    expect_ok(ferry_free(queue, allocate(queue, 2 * MIB)));
    expect_ok(ferry_free(queue, kept));
}

DEVICE_TEST(scattered_live_blocks_do_not_keep_the_cache_beyond_a_limit_that_is_set) {
    enum { BLOCKS = 2000, BYTES = 40000, KEPT_EVERY = 50 };
    ferry_pool *pool = emptied(ferry_device_pool(device));
    expect_ok(ferry_pool_set_cache_limit(pool, 4 * MIB));
    void **blocks = (void **)host_zeros(BLOCKS * sizeof *blocks);
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[i] = allocate(queue, BYTES);
        assert_in_range(statistics_of(pool).cached_bytes, 0, 4 * MIB);
    }
    for (size_t i = 0; i < BLOCKS; i++) {
        expect_ok(ferry_free(queue, i % KEPT_EVERY != 0 ? blocks[i] : NULL));
    }
    expect_ok(ferry_queue_wait(queue));
    assert_in_range(statistics_of(pool).cached_bytes, 1, 4 * MIB);
    for (size_t i = 0; i < BLOCKS; i += KEPT_EVERY) {
        expect_ok(ferry_free(queue, blocks[i]));
    }
}
