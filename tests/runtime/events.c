/* Events. queues/failure.c covers how they carry failures. */
#include "support/test.h"

enum { CELLS = 5000, BYTES = CELLS * sizeof(uint32_t) };

DEVICE_TEST(an_event_marks_one_point_of_its_queue) {
    expect_ok(ferry_event_wait(test_event(queue)));
    gate *first = close_gate(queue);
    atomic_int *calls = enqueue_counter(queue);
    ferry_event *between = test_event(queue);
    gate *second = close_gate(queue);
    ferry_event *last = test_event(queue);
    let_others_run();
    assert_false(ferry_event_done(between));

    open_gate(first);
    expect_ok(ferry_event_wait(between));
    assert_int_equal(*calls, 1);
    assert_true(ferry_event_done(between));
    assert_false(ferry_event_done(last));

    open_gate(second);
    expect_ok(ferry_event_wait(last));
    expect_ok(ferry_event_wait(between));
}

DEVICE_TEST(polling_alone_sees_an_event_finish) {
    uint32_t *cells = device_zeros(queue, BYTES);
    uint32_t *host = host_zeros(BYTES);
    expect_ok(enqueue_step(queue, cells, CELLS, 7));
    expect_ok(ferry_copy(queue, host, cells, BYTES));
    ferry_event *event = test_event(queue);
    while (!ferry_event_done(event)) {
        sleep_milliseconds(1);
    }
    assert_int_equal(host[CELLS - 1], 7);
}

DEVICE_TEST(a_queue_of_any_device_may_wait_for_a_destroyed_event) {
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_queue *reader = test_queue(ferry_device_get(i), 0);
        test_case("the reader is on %s", ferry_device_name(ferry_device_get(i)));
        uint32_t *written = device_zeros(queue, BYTES);
        uint32_t *read = device_zeros(reader, BYTES);
        gate *held = close_gate(queue);
        expect_ok(enqueue_step(queue, written, CELLS, 1));
        ferry_event *event = expect_made(ferry_event_record(queue));
        expect_ok(ferry_queue_wait_event(reader, event));
        ferry_event_destroy(event);
        expect_ok(ferry_copy(reader, read, written, BYTES));
        expect_ok(enqueue_step(reader, read, CELLS, 2));
        let_others_run();
        open_gate(held);
        expect_cells(reader, read, CELLS, 12);
    }
}

DEVICE_TEST(two_queues_may_take_turns) {
    ferry_queue *queues[] = {queue, test_queue(device, 0)};
    uint32_t *cells = device_zeros(queue, BYTES);
    uint32_t expected = 0;
    for (uint32_t turn = 0; turn < 200; turn++) {
        ferry_queue *own = queues[turn % 2];
        expect_ok(ferry_queue_wait_event(own, test_event(queues[(turn + 1) % 2])));
        expect_ok(enqueue_step(own, cells, CELLS, turn));
        expected = stepped(expected, turn);
    }
    expect_cells(queues[1], cells, CELLS, expected);
}

DEVICE_TEST(a_queue_may_wait_for_its_own_event) {
    gate *held = close_gate(queue);
    expect_ok(ferry_queue_wait_event(queue, test_event(queue)));
    atomic_int *calls = enqueue_counter(queue);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(*calls, 1);
}

DEVICE_TEST(an_event_may_outlive_its_queue) {
    ferry_queue *brief = expect_made(ferry_queue_create(device, 0));
    atomic_int *calls = enqueue_counter(brief);
    ferry_event *event = test_event(brief);
    expect_ok(ferry_queue_destroy(brief));
    assert_true(ferry_event_done(event));
    expect_ok(ferry_event_wait(event));
    expect_ok(ferry_queue_wait_event(queue, event));
    expect_ok(status_in_host_function(queue, count_call, calls));
    assert_int_equal(*calls, 2);
}

/* The bounds are clock readings on either side of the events, so they hold at any speed. */
DEVICE_TEST(elapsed_time_spans_the_work_between_two_events) {
    double before_start = seconds_on(CLOCK_MONOTONIC);
    ferry_event *first = test_event(queue);
    gate *held = close_gate(queue);
    ferry_event *second = test_event(queue);
    await_gate(held);
    double after_start = seconds_on(CLOCK_MONOTONIC);
    let_others_run();
    double before_end = seconds_on(CLOCK_MONOTONIC);
    open_gate(held);

    double forward = 0;
    double backward = 0;
    expect_ok(ferry_event_elapsed(&forward, first, second));
    assert_true(forward >= before_end - after_start);
    assert_true(forward <= seconds_on(CLOCK_MONOTONIC) - before_start);
    expect_ok(ferry_event_elapsed(&backward, second, first));
    assert_true(backward == -forward);
    expect_ok(ferry_event_elapsed(&forward, second, second));
    assert_true(forward == 0);
}

static ferry_status wait_for_event(void *event) {
    return ferry_event_wait(event);
}

static ferry_status wait_for_a_later_event(void *queue) {
    ferry_event *later = ferry_event_record(queue);
    ferry_status status = later ? ferry_event_wait(later) : FERRY_ERR_NO_MEMORY;
    ferry_event_destroy(later);
    return status;
}

DEVICE_TEST(a_host_function_may_wait_only_for_events_before_it) {
    expect_ok(status_in_host_function(queue, wait_for_event, test_event(queue)));
    assert_int_equal(status_in_host_function(queue, wait_for_a_later_event, queue),
                     FERRY_ERR_ARGUMENT);
}

DEVICE_TEST(event_calls_refuse_null) {
    ferry_event *event = test_event(queue);
    double seconds = 0;
    expect_null(ferry_event_record(NULL), FERRY_ERR_ARGUMENT, "ferry_event_record", "queue");
    expect_error(ferry_event_wait(NULL), FERRY_ERR_ARGUMENT, "ferry_event_wait", "NULL");
    expect_error(ferry_queue_wait_event(NULL, event), FERRY_ERR_ARGUMENT, "ferry_queue_wait_event",
                 "NULL");
    expect_error(ferry_queue_wait_event(queue, NULL), FERRY_ERR_ARGUMENT, "ferry_queue_wait_event",
                 "NULL");
    expect_error(ferry_event_elapsed(NULL, event, event), FERRY_ERR_ARGUMENT, "ferry_event_elapsed",
                 "seconds");
    expect_error(ferry_event_elapsed(&seconds, NULL, event), FERRY_ERR_ARGUMENT,
                 "ferry_event_elapsed", "start");
    expect_error(ferry_event_elapsed(&seconds, event, NULL), FERRY_ERR_ARGUMENT,
                 "ferry_event_elapsed", "end");
    assert_true(ferry_event_done(NULL));
    ferry_event_destroy(NULL);
    expect_ok(ferry_queue_wait(queue));
}
