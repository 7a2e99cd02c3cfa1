/* Threads that wait for one queue at once must not take each other's failures. */
#include "support/test.h"

static ferry_status fail_now(void *unused) {
    (void)unused;
    return FERRY_ERR_DEVICE;
}

static void *count_false_successes(void *queue) {
    enum { CALLS = 3000 };
    uintptr_t successes = 0;
    for (int call = 0; call < CALLS; call++) {
        successes += ferry_enqueue(queue, fail_now, NULL, 0) == FERRY_OK;
    }
    return (void *)successes;
}

static void fail_from_several_threads(ferry_queue *shared) {
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        threads[i] = start_thread(count_false_successes, shared);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_null(join_thread(threads[i]));
    }
}

TEST_ON(ON_HOST, each_call_on_a_shared_blocking_queue_gets_its_failure) {
    fail_from_several_threads(test_queue(device, FERRY_QUEUE_BLOCKING));
}

/* A sleeper wakes so late that the queue has often failed anew by then. */
TEST_ON(ON_HOST, a_later_failure_does_not_hide_an_earlier_one_from_a_sleeping_wait) {
    use_wait_mode(FERRY_WAIT_SLEEP);
    fail_from_several_threads(test_queue(device, FERRY_QUEUE_BLOCKING));
}
