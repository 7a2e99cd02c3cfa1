/* Budgets, cache limits, trimming and statistics. */
#include "pools.h"

static void *open_soon(void *held) {
    let_others_run();
    open_gate(held);
    return NULL;
}

DEVICE_TEST(an_allocation_waits_for_the_free_that_makes_room_in_the_budget) {
    ferry_pool *pool = emptied(ferry_device_pool(device));
    ferry_queue *stuck = test_queue(device, 0);
    leave_room_for(pool, 64 * MIB);
    void *small = allocate(stuck, MIB);
    close_gate(stuck);
    expect_ok(ferry_free(stuck, small));

    void *first = allocate(queue, 48 * MIB);
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, first));
    pthread_t thread = start_thread(open_soon, held);
    ferry_queue *other = test_queue(device, 0);
    void *second = allocate(other, 32 * MIB);
    join_thread(thread);
    assert_int_equal(statistics_of(pool).cached_bytes, MIB);
    expect_ok(ferry_free(other, second));
}

OFFLOAD_TEST(an_allocation_waits_for_a_buffer_that_is_being_destroyed) {
    leave_room_for(emptied(ferry_device_pool(device)), 4 * MIB);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, NULL, 3 * MIB, 1));
    gate *held = close_gate(queue);
    expect_ok(ferry_buffer_destroy(queue, buffer));
    pthread_t thread = start_thread(open_soon, held);
    expect_ok(ferry_free(queue, allocate(queue, 2 * MIB)));
    join_thread(thread);
}

static ferry_status allocate_two_mebibytes(void *queue) {
    return status_of_pointer(ferry_alloc(queue, 2 * MIB, 1));
}

DEVICE_TEST(a_host_function_fails_where_it_would_wait_for_room) {
    ferry_queue *other = test_queue(device, 0);
    leave_room_for(emptied(ferry_device_pool(device)), 4 * MIB);
    void *first = allocate(other, 3 * MIB);
    close_gate(other);
    expect_ok(ferry_free(other, first));
    assert_int_equal(status_in_host_function(queue, allocate_two_mebibytes, queue),
                     FERRY_ERR_NO_MEMORY);
}

DEVICE_TEST(a_budget_can_be_used_to_its_last_byte_and_no_further) {
    const size_t budget = 9 * MIB + 256;
    ferry_pool *pools[] = {ferry_device_pool(device), ferry_pinned_pool()};
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        void *(*take)(ferry_queue *, size_t, size_t) = i == 0 ? ferry_alloc : ferry_alloc_pinned;
        leave_room_for(emptied(pools[i]), budget);
        expect_ok(ferry_free(queue, expect_made(take(queue, MIB, 1))));
        expect_null(take(queue, budget + 1, 1), FERRY_ERR_NO_MEMORY, "budget");
        void *all = expect_made(take(queue, budget, 1));
        expect_null(take(queue, 1, 1), FERRY_ERR_NO_MEMORY, "ferry_alloc", "budget");
        expect_ok(ferry_free(queue, all));
        expect_ok(ferry_free(queue, expect_made(take(queue, 1, 1))));
    }
}

DEVICE_TEST(a_block_that_only_fits_without_rounding_is_reused) {
    ferry_pool *pool = ferry_device_pool(device);
    static const size_t sizes[] = {9 * MIB + 256, 4 * MIB - 256, 20 * MIB - 256};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        leave_room_for(emptied(pool), sizes[i]);
        expect_ok(ferry_free(queue, allocate(queue, sizes[i])));
        uint64_t hits = statistics_of(pool).hits;
        expect_ok(ferry_free(queue, allocate(queue, sizes[i])));
        assert_int_equal(statistics_of(pool).hits, hits + 1);
        expect_ok(ferry_queue_wait(queue));
    }
}

DEVICE_TEST(an_algorithm_that_gets_no_scratch_fails_and_writes_nothing) {
    enum { KEYS = 100000, BYTES = KEYS * sizeof(uint32_t) };
    const void *unsorted = random_bytes(BYTES);
    ferry_pool *pool = emptied(ferry_device_pool(device));
    uint32_t *keys = upload(queue, unsorted, BYTES);
    leave_room_for(pool, 0);
    expect_error(ferry_sort(queue, keys, keys, KEYS), FERRY_ERR_NO_MEMORY, "ferry_sort", "budget");
    expect_ok(ferry_pool_set_budget(pool, FERRY_UNLIMITED));
    expect_contents(queue, keys, unsorted, BYTES);
}

DEVICE_TEST(the_oldest_blocks_go_when_the_cache_passes_its_limit) {
    ferry_pool *pool = emptied(ferry_device_pool(device));
    expect_ok(ferry_pool_set_cache_limit(pool, 6 * MIB));
    void *blocks[] = {allocate(queue, 2 * MIB), allocate(queue, MIB), allocate(queue, 4 * MIB)};
    gate *held = close_gate(queue);
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        expect_ok(ferry_free(queue, blocks[i]));
    }
    assert_int_equal(statistics_of(pool).cached_bytes, 7 * MIB);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(statistics_of(pool).cached_bytes, 5 * MIB);

    expect_ok(ferry_pool_set_cache_limit(pool, 0));
    assert_int_equal(statistics_of(pool).cached_bytes, 0);
    ferry_queue *blocking = test_queue(device, FERRY_QUEUE_BLOCKING);
    expect_ok(ferry_free(blocking, allocate(blocking, MIB)));
    assert_int_equal(statistics_of(pool).cached_bytes, 0);
}

DEVICE_TEST(a_trim_keeps_what_it_is_told_to_and_what_is_in_use) {
    ferry_pool *pool = emptied(ferry_device_pool(device));
    void *blocks[] = {allocate(queue, MIB), allocate(queue, 2 * MIB), allocate(queue, 4 * MIB)};
    expect_ok(ferry_free(queue, blocks[0]));
    expect_ok(ferry_free(queue, blocks[1]));
    expect_ok(ferry_queue_wait(queue));
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, blocks[2]));
    expect_ok(ferry_pool_trim(pool, 6 * MIB));
    assert_int_equal(statistics_of(pool).cached_bytes, 6 * MIB);
    expect_ok(ferry_pool_trim(pool, 0));
    assert_int_equal(statistics_of(pool).cached_bytes, 4 * MIB);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    expect_ok(ferry_pool_trim(pool, 0));
    assert_int_equal(statistics_of(pool).cached_bytes, 0);
}

DEVICE_TEST(statistics_follow_allocations_and_frees) {
    ferry_pool *pool = emptied(ferry_device_pool(device));
    expect_ok(ferry_pool_reset_peak(pool));
    const ferry_pool_statistics before = statistics_of(pool);
    void *a = allocate(queue, MIB);
    void *b = allocate(queue, 1000);
    expect_ok(ferry_free(queue, a));
    ferry_pool_statistics now = statistics_of(pool);
    assert_int_equal(now.live_bytes, before.live_bytes + 1024);
    assert_int_equal(now.requested_bytes, before.requested_bytes + 1000);
    assert_int_equal(now.live_blocks, before.live_blocks + 1);
    assert_int_equal(now.cached_bytes, MIB);
    assert_int_equal(now.peak_bytes, before.live_bytes + MIB + 1024);
    assert_int_equal(now.misses, before.misses + 2);
    assert_int_equal(now.hits, before.hits);
    expect_ok(ferry_free(queue, b));
    expect_ok(ferry_pool_reset_peak(pool));
    assert_int_equal(statistics_of(pool).peak_bytes, before.live_bytes);
}

TEST(pinned_memory_has_a_budget_by_default) {
    assert_int_equal(statistics_of(ferry_pinned_pool()).budget,
                     properties_of(ferry_device_find("host")).memory_total / 2);
}

TEST(calls_on_pools_refuse_null) {
    expect_null(ferry_device_pool(NULL), FERRY_ERR_ARGUMENT, "device");
    expect_error(ferry_pool_set_budget(NULL, 0), FERRY_ERR_ARGUMENT, "set_budget", "pool");
    expect_error(ferry_pool_set_cache_limit(NULL, 0), FERRY_ERR_ARGUMENT, "cache_limit", "pool");
    expect_error(ferry_pool_trim(NULL, 0), FERRY_ERR_ARGUMENT, "ferry_pool_trim");
    expect_error(ferry_pool_reset_peak(NULL), FERRY_ERR_ARGUMENT, "ferry_pool_reset_peak");
    expect_error(ferry_pool_get_statistics(ferry_pinned_pool(), NULL), FERRY_ERR_ARGUMENT,
                 "statistics");
}

CHILD_PROGRAM(reads_the_limits) {
    ferry_device *host = ferry_device_find("host");
    ferry_pool_statistics own = statistics_of(ferry_device_pool(host));
    assert_int_equal(own.budget, 64 * MIB);
    assert_int_equal(own.cache_limit, properties_of(host).memory_total / 4);
    assert_int_equal(statistics_of(ferry_pinned_pool()).budget, 3072 * MIB);
    assert_int_equal(statistics_of(ferry_pinned_pool()).cache_limit, FERRY_UNLIMITED);
    expect_null(ferry_alloc(ferry_device_queue(host), 65 * MIB, 1), FERRY_ERR_NO_MEMORY, "budget");
}

CHILD_PROGRAM(refuses_the_budget) {
    expect_null(ferry_device_queue(ferry_device_find("host")), FERRY_ERR_ARGUMENT,
                "FERRY_POOL_BUDGET", "MiB", "unlimited");
}

TEST(the_environment_sets_the_limits) {
    expect_child_passes(reads_the_limits, HIDE_GPUS, "FERRY_POOL_BUDGET= 64 MiB ",
                        "FERRY_POOL_CACHE_LIMIT=25%", "FERRY_PINNED_BUDGET=3g",
                        "FERRY_PINNED_CACHE_LIMIT=Unlimited");
    static const char *const bad[] = {"FERRY_POOL_BUDGET=1.5G", "FERRY_POOL_BUDGET=-1",
                                      "FERRY_POOL_BUDGET=101%", "FERRY_POOL_BUDGET=4MB",
                                      "FERRY_POOL_BUDGET=G",    "FERRY_POOL_BUDGET=99999999T"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        expect_child_passes(refuses_the_budget, HIDE_GPUS, bad[i]);
    }
}
