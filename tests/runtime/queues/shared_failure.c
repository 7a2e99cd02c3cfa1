/* Threads that share a queue which fails. None may take its skipped work for done. */
#include "support/test.h"

static void *wait_for_queue(void *queue) {
    return (void *)(uintptr_t)ferry_queue_wait(queue);
}

/* Leaves this thread with skipped work, on a queue that runs again. */
static atomic_int *lose_work(ferry_queue *queue) {
    enqueue_failure(queue, FERRY_ERR_BOUNDS);
    atomic_int *calls = enqueue_counter(queue);
    assert_int_equal((uintptr_t)join_thread(start_thread(wait_for_queue, queue)), FERRY_ERR_BOUNDS);
    return calls;
}

DEVICE_TEST(another_threads_wait_does_not_take_the_failure_away) {
    atomic_int *skipped = lose_work(queue);
    atomic_int *later = enqueue_counter(queue);
    assert_null(join_thread(start_thread(wait_for_queue, queue)));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "host function");
    assert_true(*skipped == 0 && *later == 1);
    expect_ok(ferry_queue_wait(queue));
}

DEVICE_TEST(every_kind_of_wait_learns_of_the_skipped_work) {
    (void)lose_work(queue);
    expect_error(ferry_event_wait(test_event(queue)), FERRY_ERR_BOUNDS, "host function");
    ferry_queue *other = test_queue(device, 0);
    expect_ok(ferry_queue_wait_event(other, test_event(queue)));
    expect_error(ferry_queue_wait(other), FERRY_ERR_BOUNDS, "host function");
    expect_error(ferry_device_wait(device), FERRY_ERR_BOUNDS, "host function");

    ferry_queue *last = expect_made(ferry_queue_create(device, 0));
    (void)lose_work(last);
    expect_error(ferry_queue_destroy(last), FERRY_ERR_BOUNDS, "host function");
}

static ferry_status fail_with_bounds(void *unused) {
    (void)unused;
    return FERRY_ERR_BOUNDS;
}

static void *fail_and_wait(void *queue) {
    return ferry_enqueue(queue, fail_with_bounds, NULL, 0) == FERRY_OK ? wait_for_queue(queue)
                                                                       : NULL;
}

DEVICE_TEST(a_thread_whose_work_came_first_is_not_told) {
    atomic_int *calls = enqueue_counter(queue);
    assert_int_equal((uintptr_t)join_thread(start_thread(fail_and_wait, queue)), FERRY_ERR_BOUNDS);
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(*calls, 1);
}

enum { ROUNDS = 500 };

/* Returns how often its wait was wrong. */
static void *fail_each_round(void *queue) {
    uintptr_t wrong = 0;
    for (int round = 0; round < ROUNDS; round++) {
        wrong += (uintptr_t)fail_and_wait(queue) != FERRY_ERR_BOUNDS;
    }
    return (void *)wrong;
}

static void *count_each_round(void *queue) {
    uintptr_t wrong = 0;
    for (int round = 0; round < ROUNDS; round++) {
        atomic_int calls = 0;
        wrong += ferry_enqueue(queue, count_call, &calls, 0) != FERRY_OK;
        wrong += ferry_enqueue(queue, count_call, &calls, 0) != FERRY_OK;
        wrong += ferry_queue_wait(queue) == FERRY_OK && calls != 2;
    }
    return (void *)wrong;
}

DEVICE_TEST(no_wait_passes_for_work_that_failed_or_was_skipped) {
    const pthread_t threads[] = {start_thread(fail_each_round, queue),
                                 start_thread(count_each_round, queue),
                                 start_thread(count_each_round, queue)};
    uintptr_t wrong = 0;
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        wrong += (uintptr_t)join_thread(threads[i]);
    }
    assert_int_equal(wrong, 0);
}
