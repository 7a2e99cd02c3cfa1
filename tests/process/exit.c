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

static ferry_status report(void *unused) {
    (void)unused;
    return fputs("saved\n", stderr) >= 0 ? FERRY_OK : FERRY_ERR_DEVICE;
}

static ferry_status enqueue_report(void *queue) {
    return ferry_enqueue(queue, report, NULL, 0);
}

static ferry_status run_for_ever(void *queue) {
    return ferry_enqueue(queue, run_for_ever, queue, 0);
}

CHILD_PROGRAM(return_with_work_pending) {
    ferry_device *device = expect_made(ferry_device_find(NULL));
    ferry_queue *slow = expect_made(ferry_queue_create(device, 0));
    expect_ok(ferry_enqueue(slow, run_slowly, NULL, 0));
    expect_ok(ferry_enqueue(slow, enqueue_report, slow, 0));
    while (!started) {
        sleep_milliseconds(1);
    }
    ferry_queue *waiting = expect_made(ferry_queue_create(device, 0));
    expect_ok(ferry_queue_wait_event(waiting, test_event(slow)));
    expect_ok(ferry_enqueue(waiting, report, NULL, 0));

    ferry_queue *busy = expect_made(ferry_device_queue(device));
    uint32_t *cells = device_zeros(busy, BYTES);
    uint32_t *pinned = place(busy, MEMORY_PINNED, cells, BYTES);
    for (int i = 0; i < 500; i++) {
        expect_ok(enqueue_step(busy, cells, CELLS, 1));
        expect_ok(ferry_copy(busy, pinned, cells, BYTES));
    }
    expect_ok(ferry_free(busy, cells));
}

DEVICE_TEST(queued_work_runs_and_so_does_what_it_enqueues) {
    assert_string_equal(output_of_child(device, return_with_work_pending, NULL), "saved\nsaved\n");
}

static void report_handler(void) {
    (void)fputs("handler\n", stderr);
}

CHILD_PROGRAM(return_with_a_later_handler) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    expect_ok(ferry_enqueue(queue, run_slowly, NULL, 0));
    expect_ok(ferry_enqueue(queue, report, NULL, 0));
    assert_int_equal(atexit(report_handler), 0);
}

DEVICE_TEST(queued_work_runs_before_any_exit_handler_or_static_destructor) {
    assert_string_equal(output_of_child(device, return_with_a_later_handler, NULL),
                        "saved\nhandler\n");
}

static ferry_status give_up(void *unused) {
    (void)unused;
    return FERRY_ERR_DEVICE;
}

CHILD_PROGRAM(return_before_a_failure) {
    expect_ok(ferry_enqueue(ferry_device_queue(ferry_device_find(NULL)), give_up, NULL, 0));
}

DEVICE_TEST(a_failure_that_no_wait_has_seen_aborts_if_that_is_asked_for) {
    expect_words(output_of_aborting_child(device, return_before_a_failure, "FERRY_ON_ERROR=abort"),
                 "FERRY_ERR_DEVICE");
}

CHILD_PROGRAM(return_with_endless_work) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    expect_ok(run_for_ever(queue));
}

TEST_ON(ON_HOST, endless_work_is_dropped_with_a_message) {
    expect_words(output_of_child(device, return_with_endless_work, NULL), "work was dropped");
}

/* As a C++ global's destructor does, it runs after the handlers that were registered later. */
static void use_ferry_at_exit(void) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(enqueue_step(queue, cells, CELLS, 7));
    expect_cells(queue, cells, CELLS, 7);
    expect_ok(ferry_enqueue(queue, run_slowly, NULL, 0));
    expect_ok(ferry_enqueue(queue, report, NULL, 0));
}

CHILD_PROGRAM(leave_work_to_a_destructor) {
    assert_int_equal(atexit(use_ferry_at_exit), 0);
    enqueue_counter(expect_made(ferry_device_queue(ferry_device_find(NULL))));
}

DEVICE_TEST(a_destructor_can_use_ferry) {
    assert_string_equal(output_of_child(device, leave_work_to_a_destructor, NULL), "saved\n");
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

CHILD_PROGRAM(return_with_failures_seen) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    enqueue_failure(queue, FERRY_ERR_DEVICE);
    assert_int_equal(ferry_event_wait(test_event(queue)), FERRY_ERR_DEVICE);
    assert_null(ferry_alloc(queue, (size_t)1 << 50, 1));
}

TEST_ON(ON_CPU | ON_HOST, failures_that_were_seen_print_nothing) {
    expect_child_passes_on(device, return_with_failures_seen, NULL);
}

CHILD_PROGRAM(return_after_a_bad_index) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    uint32_t *cells = device_zeros(queue, 2 * sizeof *cells);
    const uint32_t *index = upload(queue, &(uint32_t){99}, sizeof *index);
    expect_ok(ferry_gather(queue, cells + 1, cells, index, 1, 1));
}

CHILD_PROGRAM(return_after_a_refusal) {
    (void)ferry_copy(ferry_device_queue(ferry_device_find(NULL)), NULL, "", 1);
}

static void expect_one_line(const char *output, const char *status, const char *call) {
    expect_words(output, "ferry: no wait has returned", status, call);
    assert_string_equal(strchr(output, '\n'), "\n");
}

DEVICE_TEST(a_failure_that_nobody_has_seen_is_one_line) {
    expect_one_line(output_of_child(device, return_after_a_bad_index, NULL), "FERRY_ERR_BOUNDS",
                    "ferry_gather");
    expect_one_line(output_of_child(device, return_after_a_refusal, NULL), "FERRY_ERR_ARGUMENT",
                    "ferry_copy");
}
