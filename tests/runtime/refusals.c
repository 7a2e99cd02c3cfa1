/* A refusal that the caller has not looked at, and the error handler. */
#include "support/test.h"

static ferry_status refuse_copy(ferry_queue *queue) {
    return ferry_copy(queue, NULL, "", 1);
}

static ferry_status refuse_launch(ferry_queue *queue) {
    return enqueue_step(queue, NULL, SIZE_MAX, 1);
}

static ferry_status refuse_fill(ferry_queue *queue) {
    return ferry_fill(queue, NULL, "", 1, 1);
}

static ferry_status refuse_boxes(ferry_queue *queue) {
    return ferry_copy_boxes(queue, NULL, 1);
}

static ferry_status refuse_algorithm(ferry_queue *queue) {
    uint32_t sum = 0;
    return ferry_reduce(queue, &sum, (const uint32_t *)NULL, 9, FERRY_SUM);
}

static ferry_status refuse_accumulator(ferry_queue *queue) {
    double sum = 0;
    return ferry_reduce(queue, &sum, (const uint32_t *)NULL, 0, FERRY_SUM);
}

static ferry_status refuse_host_function(ferry_queue *queue) {
    return ferry_enqueue(queue, NULL, NULL, 0);
}

static ferry_status refuse_event(ferry_queue *queue) {
    return ferry_queue_wait_event(queue, NULL);
}

static ferry_status refuse_replay(ferry_queue *queue) {
    return ferry_graph_replay(queue, NULL);
}

static ferry_status refuse_buffer(ferry_queue *queue) {
    return ferry_buffer_to_device(queue, NULL);
}

static ferry_status refuse_free(ferry_queue *queue) {
    return ferry_free(queue, &queue);
}

DEVICE_TEST(the_next_wait_returns_a_refusal_once) {
    static ferry_status (*const calls[])(ferry_queue *) = {
        refuse_copy,      refuse_launch,        refuse_fill,       refuse_boxes,
        refuse_algorithm, refuse_event,         refuse_replay,     refuse_buffer,
        refuse_free,      refuse_host_function, refuse_accumulator};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        test_case("call %zu", i);
        assert_int_equal(calls[i](queue), FERRY_ERR_ARGUMENT);
        atomic_int *ran = enqueue_counter(queue);
        assert_int_equal(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT);
        assert_int_equal(*ran, 1);
        expect_ok(ferry_queue_wait(queue));
    }
}

DEVICE_TEST(the_first_refusal_is_the_one_that_is_named) {
    (void)refuse_copy(queue);
    (void)refuse_fill(queue);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "ferry_queue_wait", "ferry_copy");
}

DEVICE_TEST(a_refusal_that_was_looked_at_is_not_returned) {
    (void)refuse_copy(queue);
    assert_int_equal(ferry_last_status(), FERRY_ERR_ARGUMENT);
    expect_ok(ferry_queue_wait(queue));
    (void)refuse_copy(queue);
    expect_words(ferry_last_error(), "ferry_copy");
    expect_ok(ferry_queue_wait(queue));
}

DEVICE_TEST(every_kind_of_wait_returns_it) {
    (void)refuse_copy(queue);
    expect_error(ferry_device_wait(device), FERRY_ERR_ARGUMENT, "ferry_copy");
    (void)refuse_copy(queue);
    assert_int_equal(ferry_event_wait(test_event(queue)), FERRY_ERR_ARGUMENT);
    expect_error(ferry_event_wait(test_event(queue)), FERRY_ERR_ARGUMENT, "ferry_copy");

    ferry_queue *other = expect_made(ferry_queue_create(device, 0));
    (void)refuse_copy(queue);
    expect_ok(ferry_queue_wait_event(other, test_event(queue)));
    expect_error(ferry_queue_destroy(other), FERRY_ERR_ARGUMENT, "ferry_copy");
}

DEVICE_TEST(a_blocking_call_does_not_take_it_from_the_wait) {
    ferry_queue *blocking = test_queue(device, FERRY_QUEUE_BLOCKING);
    atomic_int calls = 0;
    (void)refuse_copy(blocking);
    assert_int_equal(ferry_enqueue(blocking, count_call, &calls, 0), FERRY_ERR_ARGUMENT);
    assert_int_equal(ferry_enqueue(blocking, count_call, &calls, 0), FERRY_OK);
    expect_error(ferry_queue_wait(blocking), FERRY_ERR_ARGUMENT, "ferry_copy");
    assert_int_equal(calls, 2);
}

static void *wait_elsewhere(void *queue) {
    return (void *)(uintptr_t)ferry_queue_wait(queue);
}

DEVICE_TEST(it_concerns_only_its_own_queue_and_thread) {
    ferry_queue *queues[20];
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        queues[i] = test_queue(device, 0);
        (void)refuse_copy(queues[i]);
    }
    assert_int_equal(ferry_queue_wait(queue), FERRY_OK);
    assert_null(join_thread(start_thread(wait_elsewhere, queues[0])));
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        assert_int_equal(ferry_queue_wait(queues[i]), FERRY_ERR_ARGUMENT);
    }
}

DEVICE_TEST(a_failed_allocation_is_seen_by_its_null) {
    assert_null(ferry_alloc(queue, (size_t)1 << 60, 1));
    expect_ok(ferry_queue_wait(queue));
}

DEVICE_TEST(a_graph_that_lacks_a_refused_call_is_not_made) {
    expect_ok(ferry_graph_begin(queue));
    (void)refuse_copy(queue);
    expect_null(ferry_graph_end(queue), FERRY_ERR_ARGUMENT, "ferry_graph_end", "ferry_copy");
}

static ferry_status ignore_a_refusal(void *queue) {
    (void)refuse_copy(queue);
    return FERRY_OK;
}

DEVICE_TEST(a_host_function_that_ignores_one_fails_its_queue) {
    expect_ok(ferry_enqueue(queue, ignore_a_refusal, test_queue(device, 0), 0));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "host function", "ferry_copy");
}

typedef struct handled {
    ferry_queue *queue;
    int calls;
    ferry_status status;
    bool names_the_copy;
} handled;

/* It calls Ferry, which would never return if a lock were held, and fails itself. */
static void handle(ferry_status status, const char *message, void *context) {
    handled *seen = context;
    seen->calls++;
    seen->status = status;
    seen->names_the_copy = strstr(message, "ferry_copy") != NULL;
    ferry_event_destroy(ferry_event_record(seen->queue));
    (void)ferry_device_get(SIZE_MAX);
}

static void remove_handler(void *unused) {
    (void)unused;
    ferry_set_error_handler(NULL, NULL);
}

DEVICE_TEST(the_handler_gets_each_failed_call_once) {
    static handled seen;
    seen = (handled){.queue = queue};
    require_announcements(false);
    after_test(remove_handler, NULL);
    ferry_set_error_handler(handle, &seen);
    expect_error(refuse_copy(queue), FERRY_ERR_ARGUMENT, "ferry_copy");
    assert_true(seen.calls == 1 && seen.status == FERRY_ERR_ARGUMENT && seen.names_the_copy);
    expect_error(refuse_algorithm(queue), FERRY_ERR_ARGUMENT, "ferry_reduce");
    expect_null(ferry_device_find("abacus"), FERRY_ERR_ARGUMENT, "abacus");
    assert_int_equal(seen.calls, 3);

    enqueue_failure(queue, FERRY_ERR_LIMIT);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_LIMIT, "host function");
    assert_true(seen.calls == 4 && seen.status == FERRY_ERR_LIMIT);
    expect_ok(ferry_queue_wait(queue));
    remove_handler(NULL);
    expect_error(refuse_copy(queue), FERRY_ERR_ARGUMENT, "ferry_copy");
    assert_int_equal(seen.calls, 4);
}

CHILD_PROGRAM(make_a_bad_call) {
    expect_error(refuse_copy(ferry_device_queue(ferry_device_find(NULL))), FERRY_ERR_ARGUMENT,
                 "dst");
}

TEST_ON(ON_HOST, a_variable_prints_a_failure_or_aborts_at_it) {
    const char *line = "ferry: FERRY_ERR_ARGUMENT: ferry_copy: dst is NULL";
    expect_child_passes_on(device, make_a_bad_call, "FERRY_ON_ERROR=return", "FERRY_CHECK");
    expect_words(output_of_child(device, make_a_bad_call, "FERRY_ON_ERROR=print"), line);
    expect_words(output_of_aborting_child(device, make_a_bad_call, "FERRY_ON_ERROR= Abort"), line);
}
