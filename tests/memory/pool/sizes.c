/* How often many or changing sizes go to the system, and how much the pool then holds. No page is
 * touched. */
#include "pools.h"

typedef struct source {
    const char *name;
    ferry_pool *pool;
    void *(*allocate)(ferry_queue *queue, size_t count, size_t elem_size);
    ferry_pool_statistics before;
} source;

static source start_with(ferry_device *device, bool pinned) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    skip(); /* they write a shadow of every page */
#endif
    /* A smaller device splits no reservation of these sizes. */
    if (properties_of(pinned ? ferry_device_find("host") : device).memory_total < 12288 * MIB) {
        skip();
    }
    ferry_pool *pool = emptied(pinned ? ferry_pinned_pool() : ferry_device_pool(device));
    expect_ok(ferry_pool_reset_peak(pool));
    return (source){pinned ? "pinned memory" : "device memory", pool,
                    pinned ? ferry_alloc_pinned : ferry_alloc, statistics_of(pool)};
}

static uint64_t misses_of(const source *from) {
    return statistics_of(from->pool).misses - from->before.misses;
}

static void expect_within_twice_the_peak(const source *from) {
    ferry_pool_statistics now = statistics_of(from->pool);
    assert_in_range(now.live_bytes + now.cached_bytes, 0,
                    now.peak_bytes > 64 * MIB ? 2 * now.peak_bytes : 128 * MIB);
}

static void grow(ferry_queue *queue, source from, size_t steps, bool overlaps, bool waits) {
    void *array = NULL;
    for (size_t step = 1; step <= steps; step++) {
        test_case("%s, step %zu of %zu%s%s", from.name, step, steps,
                  overlaps ? ", overlapping" : "", waits ? ", with waits" : "");
        void *larger = expect_made(from.allocate(queue, 200 * MIB / steps * step, 1));
        expect_ok(ferry_free(queue, overlaps ? array : larger));
        array = overlaps ? larger : NULL;
        if (waits) {
            expect_ok(ferry_queue_wait(queue));
            expect_within_twice_the_peak(&from);
        }
    }
    expect_ok(ferry_free(queue, array));
    expect_ok(ferry_queue_wait(queue));
    expect_within_twice_the_peak(&from);
    assert_in_range(misses_of(&from), 1, overlaps ? 40 : 20);
}

DEVICE_TEST(a_growing_array_misses_seldom_and_holds_at_most_twice_its_peak) {
    for (int way = 0; way < 8; way++) {
        grow(queue, start_with(device, false), way & 1 ? 2000 : 200, way & 2, way & 4);
    }
}

TEST_ON(ON_GPU | ON_HOST, so_does_a_pinned_one) {
    grow(queue, start_with(device, true), 200, false, true);
    grow(queue, start_with(device, true), 200, true, true);
}

DEVICE_TEST(so_does_one_that_grows_ahead_of_its_queue) {
    source from = start_with(device, false);
    gate *held = close_gate(queue);
    for (size_t size = MIB; size <= 200 * MIB; size += MIB) {
        expect_ok(ferry_free(queue, allocate(queue, size)));
    }
    assert_in_range(misses_of(&from), 1, 8);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    expect_within_twice_the_peak(&from);
}

DEVICE_TEST(a_growing_array_holds_at_most_twice_its_peak_under_a_budget_too) {
    source from = start_with(device, false);
    leave_room_for(from.pool, 4096 * MIB);
    for (size_t size = 4 * MIB; size <= 200 * MIB; size += 4 * MIB) {
        expect_ok(ferry_free(queue, allocate(queue, size)));
        expect_ok(ferry_queue_wait(queue));
        expect_within_twice_the_peak(&from);
    }
}

TEST_ON(ON_GPU | ON_HOST, what_an_array_has_outgrown_is_released_though_no_free_follows) {
    source from = start_with(device, false);
    expect_ok(ferry_free(queue, allocate(queue, 100 * MIB)));
    void *larger = allocate(queue, 110 * MIB);
    for (int look = 0; look < 3000 && statistics_of(from.pool).cached_bytes > 110 * MIB; look++) {
        sleep_milliseconds(10);
    }
    expect_within_twice_the_peak(&from);
    expect_ok(ferry_free(queue, larger));
}

DEVICE_TEST(sizes_in_random_order_stop_missing) {
    source from = start_with(device, false);
    uint64_t early_misses = 0;
    for (int turn = 0; turn < 4000; turn++) {
        expect_ok(ferry_free(queue, allocate(queue, MIB + random_bits() % (199 * MIB))));
        early_misses = turn < 2000 ? misses_of(&from) : early_misses;
    }
    expect_ok(ferry_queue_wait(queue));
    assert_in_range(early_misses, 1, 12);
    assert_int_equal(misses_of(&from), early_misses);
    expect_within_twice_the_peak(&from);
}

/* Ten times the blocks may cost one more reservation for each 64 MiB. */
TEST_ON(ON_GPU | ON_HOST, first_allocations_share_few_reservations) {
    static const size_t shapes[][2] = {{10000, 40000}, {10000, 4000}, {100000, 4000}};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        const size_t count = shapes[shape][0];
        const size_t bytes = shapes[shape][1];
        test_case("%zu blocks of %zu bytes", count, bytes);
        source from = start_with(device, false);
        void **blocks = (void **)host_zeros(count * sizeof *blocks);
        for (size_t i = 0; i < count; i++) {
            blocks[i] = allocate(queue, bytes);
        }
        assert_in_range(misses_of(&from), 1, 30 + count * bytes / (64 * MIB));
        expect_within_twice_the_peak(&from);
        for (size_t i = 0; i < count; i++) {
            expect_ok(ferry_free(queue, blocks[i]));
        }
        expect_ok(ferry_queue_wait(queue));
    }
}
