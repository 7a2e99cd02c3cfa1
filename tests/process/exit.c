/* Leaving main() with work pending. */
#include "support/test.h"

#include <stdio.h>
#include <unistd.h>

enum { CELLS = 1 << 18, BYTES = CELLS * sizeof(uint32_t) };

static atomic_bool started, finished;

static ferry_status run_slowly(void *unused) {
    (void)unused;
    started = true;
    sleep_milliseconds(200);
    finished = true;
    return FERRY_OK;
}

/* Destructors run after the handlers of atexit(), which is where Ferry waits. */
__attribute__((destructor)) static void require_running_work_to_have_finished(void) {
    if (started && !finished) {
        fputs("The process ended in the middle of a host function.\n", stderr);
        _exit(EXIT_FAILURE);
    }
}

/* If the work behind the running function were not dropped, this would never end. */
static ferry_status run_for_ever(void *queue) {
    return ferry_enqueue(queue, run_for_ever, queue, 0);
}

CHILD_PROGRAM(return_with_work_pending) {
    ferry_device *device = expect_made(ferry_device_find(NULL));
    ferry_queue *slow = expect_made(ferry_queue_create(device, 0));
    expect_ok(ferry_enqueue(slow, run_slowly, NULL, 0));
    expect_ok(ferry_enqueue(slow, run_for_ever, slow, 0));
    while (!started) {
        sleep_milliseconds(1);
    }
    ferry_queue *waiting = expect_made(ferry_queue_create(device, 0));
    expect_ok(ferry_queue_wait_event(waiting, test_event(slow)));
    enqueue_counter(waiting);

    ferry_queue *busy = expect_made(ferry_device_queue(device));
    uint32_t *cells = device_zeros(busy, BYTES);
    uint32_t *pinned = place(busy, MEMORY_PINNED, cells, BYTES);
    for (int i = 0; i < 500; i++) {
        expect_ok(enqueue_step(busy, cells, CELLS, 1));
        expect_ok(ferry_copy(busy, pinned, cells, BYTES));
    }
    expect_ok(ferry_free(busy, cells));
}

DEVICE_TEST(running_work_is_awaited_and_the_rest_is_dropped) {
    expect_child_passes_on(device, return_with_work_pending, NULL);
}

static ferry_status call_exit(void *unused) {
    (void)unused;
    exit(EXIT_SUCCESS);
}

CHILD_PROGRAM(exit_from_a_host_function) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    expect_ok(ferry_enqueue(queue, call_exit, NULL, 0));
    for (;;) {
        pause();
    }
}

TEST_ON(ON_CPU | ON_HOST, a_host_function_may_end_the_process) {
    expect_child_passes_on(device, exit_from_a_host_function, NULL);
}

CHILD_PROGRAM(return_with_a_failure_unseen) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    enqueue_failure(queue, FERRY_ERR_DEVICE);
    assert_int_equal(ferry_event_wait(test_event(queue)), FERRY_ERR_DEVICE);
    assert_null(ferry_alloc(queue, (size_t)1 << 50, 1));
}

TEST_ON(ON_CPU | ON_HOST, failures_print_nothing) {
    expect_child_passes_on(device, return_with_a_failure_unseen, NULL);
}
