/* Threads that compete for a budget which always has room for what is live. */
#include "support/test.h"

enum { RIVALS = 2, TURNS = 100000, LARGEST = 64 << 10 };

/* Its queue is idle at each free, so no free is ever pending. Returns NULL if it is refused. */
static void *allocate_and_free(void *queue) {
    for (size_t turn = 0; turn < TURNS; turn++) {
        void *block = ferry_alloc(queue, LARGEST - turn % 3 * (LARGEST / 5), 1);
        if (!block || ferry_free(queue, block) != FERRY_OK) {
            return NULL;
        }
    }
    return queue;
}

static void lift_budget(void *pool) {
    expect_ok(ferry_pool_set_budget(pool, FERRY_UNLIMITED));
}

TEST_ON(ON_CPU | ON_HOST, a_block_that_another_thread_is_releasing_causes_no_refusal) {
    ferry_pool *pool = ferry_device_pool(device);
    ferry_pool_statistics figures;
    expect_ok(ferry_pool_get_statistics(pool, &figures));
    after_test(lift_budget, pool);
    expect_ok(ferry_pool_set_budget(pool, figures.live_bytes + (size_t)RIVALS * LARGEST));
    pthread_t threads[RIVALS];
    for (size_t i = 0; i < RIVALS; i++) {
        threads[i] = start_thread(allocate_and_free, test_queue(device, 0));
    }
    size_t refused = 0;
    for (size_t i = 0; i < RIVALS; i++) {
        refused += join_thread(threads[i]) == NULL;
    }
    assert_int_equal(refused, 0);
}
