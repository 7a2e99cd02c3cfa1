/* What the tests of the pools share. */
#ifndef TEST_MEMORY_POOLS_H
#define TEST_MEMORY_POOLS_H

#include "support/test.h"

#define MIB ((size_t)1 << 20)

static inline ferry_pool_statistics statistics_of(const ferry_pool *pool) {
    ferry_pool_statistics figures;
    expect_ok(ferry_pool_get_statistics(pool, &figures));
    return figures;
}

typedef struct pool_limits {
    ferry_pool *pool;
    size_t budget, cache_limit;
} pool_limits;

static inline void restore_limits(void *argument) {
    pool_limits *before = argument;
    expect_ok(ferry_pool_set_budget(before->pool, before->budget));
    expect_ok(ferry_pool_set_cache_limit(before->pool, before->cache_limit));
}

/* Empties the cache, and puts the limits back after the test. */
static inline ferry_pool *emptied(ferry_pool *pool) {
    ferry_pool_statistics figures = statistics_of(pool);
    pool_limits *before = host_zeros(sizeof *before);
    *before = (pool_limits){pool, figures.budget, figures.cache_limit};
    after_test(restore_limits, before);
    expect_ok(ferry_pool_trim(pool, 0));
    assert_int_equal(statistics_of(pool).cached_bytes, 0);
    return pool;
}

/* A budget of `bytes` beyond what is live now. */
static inline void leave_room_for(ferry_pool *pool, size_t bytes) {
    expect_ok(ferry_pool_set_budget(pool, statistics_of(pool).live_bytes + bytes));
}

static inline void *allocate(ferry_queue *queue, size_t bytes) {
    return expect_made(ferry_alloc(queue, bytes, 1));
}

#endif
