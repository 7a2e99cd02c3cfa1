/* What a queue does after enqueued work has failed. */
#include "support/test.h"

enum { CELLS = 100, BYTES = CELLS * sizeof(uint32_t) };

DEVICE_TEST(a_wait_returns_the_first_failure_once) {
    enqueue_failure(queue, FERRY_ERR_BOUNDS);
    enqueue_failure(queue, FERRY_ERR_DEVICE);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "ferry_queue_wait", "host function");
    expect_ok(ferry_queue_wait(queue));
    enqueue_failure(queue, FERRY_ERR_DEVICE);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "ferry_queue_wait");
}

DEVICE_TEST(work_after_a_failure_is_skipped_until_the_wait) {
    uint32_t *cells = device_zeros(queue, BYTES);
    uint32_t *host = host_zeros(BYTES);
    gate *held = close_gate(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    enqueue_failure(queue, FERRY_ERR_DEVICE);
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(ferry_copy(queue, host, cells, BYTES));
    expect_ok(ferry_fill(queue, cells, &(uint32_t){3}, CELLS, sizeof *cells));
    atomic_int *calls = enqueue_counter(queue);
    open_gate(held);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "ferry_queue_wait");

    assert_int_equal(*calls, 0);
    expect_cells(queue, host, CELLS, 0);
    expect_ok(enqueue_step(queue, cells, CELLS, 4));
    expect_cells(queue, cells, CELLS, 14);
}

DEVICE_TEST(an_event_reports_a_failure_but_does_not_clear_it) {
    uint32_t *cells = device_zeros(queue, BYTES);
    ferry_event *before = test_event(queue);
    enqueue_failure(queue, FERRY_ERR_LIMIT);
    ferry_event *after = test_event(queue);
    expect_error(ferry_event_wait(after), FERRY_ERR_LIMIT, "ferry_event_wait");
    assert_true(ferry_event_done(after));
    expect_ok(ferry_event_wait(before));

    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_LIMIT, "ferry_queue_wait");
    expect_cells(queue, cells, CELLS, 0);
    expect_ok(ferry_event_wait(test_event(queue)));

    double seconds = 5;
    expect_error(ferry_event_elapsed(&seconds, before, after), FERRY_ERR_LIMIT,
                 "ferry_event_elapsed");
    assert_true(seconds == 5);
}

DEVICE_TEST(a_failure_passes_through_a_chain_of_events) {
    ferry_queue *second = test_queue(ferry_device_find("host"), 0);
    ferry_queue *third = test_queue(device, 0);
    gate *held = close_gate(queue);
    enqueue_failure(queue, FERRY_ERR_OVERLAP);
    expect_ok(ferry_queue_wait_event(second, test_event(queue)));
    atomic_int *before = enqueue_counter(third);
    expect_ok(ferry_queue_wait_event(third, test_event(second)));
    atomic_int *after = enqueue_counter(third);
    open_gate(held);

    expect_error(ferry_queue_wait(third), FERRY_ERR_OVERLAP, "ferry_queue_wait");
    expect_error(ferry_queue_wait(second), FERRY_ERR_OVERLAP, "ferry_queue_wait");
    expect_error(ferry_queue_wait(queue), FERRY_ERR_OVERLAP, "ferry_queue_wait");
    assert_int_equal(*before, 1);
    assert_int_equal(*after, 0);
}

DEVICE_TEST(an_event_keeps_its_failure_after_the_queue_has_recovered) {
    enqueue_failure(queue, FERRY_ERR_DEVICE);
    ferry_event *failed = test_event(queue);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "ferry_queue_wait");

    ferry_queue *other = test_queue(device, 0);
    expect_ok(ferry_queue_wait_event(other, failed));
    atomic_int *calls = enqueue_counter(other);
    expect_error(ferry_queue_wait(other), FERRY_ERR_DEVICE, "ferry_queue_wait");
    assert_int_equal(*calls, 0);
}

DEVICE_TEST(a_failure_leaves_other_queues_alone) {
    ferry_queue *other = test_queue(device, 0);
    ferry_event *before = test_event(queue);
    enqueue_failure(queue, FERRY_ERR_DEVICE);
    expect_error(ferry_event_wait(test_event(queue)), FERRY_ERR_DEVICE, "ferry_event_wait");
    expect_ok(ferry_queue_wait_event(other, before));
    atomic_int *calls = enqueue_counter(other);
    expect_ok(ferry_queue_wait(other));
    assert_int_equal(*calls, 1);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "ferry_queue_wait");
}

DEVICE_TEST(a_device_wait_returns_and_clears_failures) {
    ferry_queue *other = test_queue(device, 0);
    enqueue_failure(other, FERRY_ERR_NO_MEMORY);
    atomic_int *calls = enqueue_counter(queue);
    expect_error(ferry_device_wait(device), FERRY_ERR_NO_MEMORY, "ferry_device_wait");
    expect_ok(status_in_host_function(other, count_call, calls));
    assert_int_equal(*calls, 2);
}

DEVICE_TEST(destroying_a_failed_queue_returns_the_failure) {
    ferry_queue *failed = expect_made(ferry_queue_create(device, 0));
    enqueue_failure(failed, FERRY_ERR_DEVICE);
    expect_error(ferry_queue_destroy(failed), FERRY_ERR_DEVICE, "ferry_queue_destroy");
    expect_ok(ferry_device_wait(device));
}

static ferry_status refuse(void *unused) {
    (void)unused;
    return FERRY_ERR_LIMIT;
}

DEVICE_TEST(a_blocking_queue_returns_a_failure_from_the_call_itself) {
    ferry_queue *blocking = test_queue(device, FERRY_QUEUE_BLOCKING);
    expect_error(ferry_enqueue(blocking, refuse, NULL, 0), FERRY_ERR_LIMIT, "ferry_enqueue");
    assert_int_equal(*enqueue_counter(blocking), 1);
}
