/* Recorded host functions, and their failures. */
#include "recording.h"

enum { CELLS = 100, BYTES = CELLS * sizeof(uint32_t) };

typedef struct host_step {
    uint32_t *cells;
    uint32_t digit;
} host_step;

/* It spoils its copy of the argument, which the next replay must not see. */
static ferry_status step_on_host(void *argument) {
    host_step *step = argument;
    for (size_t i = 0; i < CELLS; i++) {
        step->cells[i] = stepped(step->cells[i], step->digit);
    }
    step->digit = 0;
    return FERRY_OK;
}

DEVICE_TEST(a_host_function_runs_in_order_on_a_fresh_copy_of_its_argument) {
    host_step step = {place(queue, MEMORY_PINNED, host_zeros(BYTES), BYTES), 3};
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, step.cells, CELLS, 1));
    expect_ok(enqueue_step(queue, step.cells, CELLS, 2));
    expect_ok(ferry_enqueue(queue, step_on_host, &step, sizeof step));
    expect_ok(enqueue_step(queue, step.cells, CELLS, 4));
    ferry_graph *graph = end_graph(queue);
    step.digit = 9;
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, step.cells, CELLS, 12341234);
}

DEVICE_TEST(a_host_function_is_called_once_for_each_replay) {
    expect_ok(ferry_graph_begin(queue));
    atomic_int *calls = enqueue_counter(queue);
    ferry_graph *graph = end_graph(queue);
    for (int i = 0; i < 300; i++) {
        expect_ok(ferry_graph_replay(queue, graph));
    }
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(*calls, 300);
}

static ferry_status fail_the_first_time(void *calls) {
    return atomic_fetch_add((atomic_int *)calls, 1) == 0 ? FERRY_ERR_BOUNDS : FERRY_OK;
}

static ferry_graph *record_failure_between_steps(ferry_queue *queue, uint32_t *cells) {
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(ferry_enqueue(queue, fail_the_first_time, host_zeros(sizeof(atomic_int)), 0));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    return end_graph(queue);
}

DEVICE_TEST(a_failure_skips_the_rest_and_later_replays_until_the_wait) {
    uint32_t *cells = device_zeros(queue, BYTES);
    ferry_graph *graph = record_failure_between_steps(queue, cells);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "host function");
    expect_cells(queue, cells, CELLS, 1);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, cells, CELLS, 1123);
}

DEVICE_TEST(a_blocking_queue_returns_the_failure_from_the_replay) {
    ferry_queue *blocking = test_queue(device, FERRY_QUEUE_BLOCKING);
    uint32_t *cells = device_zeros(queue, BYTES);
    ferry_graph *graph = record_failure_between_steps(blocking, cells);
    expect_error(ferry_graph_replay(blocking, graph), FERRY_ERR_BOUNDS, "ferry_graph_replay");
    expect_ok(ferry_graph_replay(blocking, graph));
    expect_cells(queue, cells, CELLS, 1123);
}

DEVICE_TEST(a_failed_queue_still_records) {
    uint32_t *cells = device_zeros(queue, BYTES);
    enqueue_failure(queue, FERRY_ERR_LIMIT);
    expect_error(ferry_event_wait(test_event(queue)), FERRY_ERR_LIMIT, "host function");
    ferry_graph *graph = record_steps(queue, cells, CELLS);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_LIMIT, "host function");
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, cells, CELLS, 12);
}
