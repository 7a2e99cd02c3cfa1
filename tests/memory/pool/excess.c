/* Temporaries that are larger than the default cache limit. None of their pages is touched. */
#include "pools.h"

static void expect_loop_stops_missing(ferry_queue *queue, const size_t *sizes, size_t count,
                                      size_t first_turn_without) {
    ferry_pool *pool = ferry_device_pool(ferry_queue_device(queue));
    for (size_t turn = 0; turn < 10; turn++) {
        test_case("turn %zu with %zu bytes", turn, sizes[0]);
        uint64_t misses = statistics_of(pool).misses;
        for (size_t i = 0; i < count; i++) {
            expect_ok(ferry_free(queue, allocate(queue, sizes[i])));
            expect_ok(ferry_queue_wait(queue));
        }
        assert_true(turn < first_turn_without || statistics_of(pool).misses == misses);
    }
}

static size_t limit_with_room(ferry_device *device, size_t times) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    skip(); /* they write a shadow of every page */
#endif
    size_t limit = statistics_of(emptied(ferry_device_pool(device))).cache_limit;
    require_free_memory(device, times * limit);
    return limit;
}

TEST_ON(ON_GPU | ON_HOST, a_loop_keeps_its_temporary_until_it_has_gone_unused) {
    size_t limit = limit_with_room(device, 2);
    expect_loop_stops_missing(queue, &(size_t){limit / 100 * 11}, 1, 1);
    expect_loop_stops_missing(queue, &(size_t){limit / 100 * 110}, 1, 1);
    ferry_pool *pool = ferry_device_pool(device);
    for (int look = 0; look < 3000 && statistics_of(pool).cached_bytes > limit; look++) {
        sleep_milliseconds(10);
    }
    assert_in_range(statistics_of(pool).cached_bytes, 0, limit);
}

TEST_ON(ON_HOST, a_loop_keeps_several_temporaries_that_it_takes_in_turn) {
    size_t limit = limit_with_room(device, 3);
    const size_t sizes[] = {limit / 10 * 9, limit / 10 * 7, limit / 10 * 6, limit / 10 * 5};
    expect_loop_stops_missing(queue, sizes, COUNT_OF(sizes), 3);
}

TEST_ON(ON_HOST, a_limit_that_the_program_has_set_is_never_passed) {
    ferry_pool *pool = emptied(ferry_device_pool(device));
    expect_ok(ferry_pool_set_cache_limit(pool, 4 * MIB));
    for (int turn = 0; turn < 3; turn++) {
        expect_ok(ferry_free(queue, allocate(queue, 5 * MIB)));
        expect_ok(ferry_queue_wait(queue));
        assert_int_equal(statistics_of(pool).cached_bytes, 0);
    }
}
