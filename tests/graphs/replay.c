/* When recorded work runs, and in what order. */
#include "recording.h"

enum { CELLS = 1000, BYTES = CELLS * sizeof(uint32_t) };

DEVICE_TEST(recording_runs_nothing) {
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    atomic_int *calls = enqueue_counter(queue);
    end_graph(queue);
    expect_cells(queue, cells, CELLS, 0);
    assert_int_equal(*calls, 0);
}

DEVICE_TEST(replays_keep_their_place_among_other_work) {
    uint32_t *cells = device_zeros(queue, BYTES);
    ferry_graph *first = record_steps(queue, cells, CELLS);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    ferry_graph *second = end_graph(queue);

    expect_ok(enqueue_step(queue, cells, CELLS, 7));
    expect_ok(ferry_graph_replay(queue, second));
    expect_ok(ferry_graph_replay(queue, first));
    expect_ok(enqueue_step(queue, cells, CELLS, 8));
    expect_ok(ferry_graph_replay(queue, first));
    expect_ok(ferry_graph_replay(queue, second));
    expect_cells(queue, cells, CELLS, 73128123);
    assert_null(ferry_queue_fallback_reason(queue));
}

/* Each replay moves the cells along by one, so the result shows how many there were. */
DEVICE_TEST(a_graph_may_be_replayed_many_times) {
    enum { REPLAYS = 700 };
    uint32_t *expected = host_zeros(BYTES);
    uint32_t *start = random_bytes(BYTES);
    uint32_t *cells = upload(queue, start, BYTES);
    uint32_t *spare = device_zeros(queue, BYTES);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_copy(queue, spare + 1, cells, BYTES - sizeof *cells));
    expect_ok(ferry_copy(queue, cells, spare, BYTES));
    ferry_graph *graph = end_graph(queue);
    for (int i = 0; i < REPLAYS; i++) {
        expect_ok(ferry_graph_replay(queue, graph));
    }
    memcpy(expected + REPLAYS, start, (CELLS - REPLAYS) * sizeof *start);
    expect_contents(queue, cells, expected, BYTES);
}

DEVICE_TEST(a_graph_may_be_empty) {
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(ferry_graph_begin(queue));
    ferry_graph *empty = end_graph(queue);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, 0, 1));
    expect_ok(ferry_copy(queue, cells, cells + 1, 0));
    ferry_graph *of_zero_sizes = end_graph(queue);

    expect_ok(ferry_graph_replay(queue, empty));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(ferry_graph_replay(queue, of_zero_sizes));
    expect_cells(queue, cells, CELLS, 2);
}

DEVICE_TEST(no_graph_call_waits_for_the_queue) {
    uint32_t *cells = device_zeros(queue, BYTES);
    gate *held = close_gate(queue);
    ferry_graph *graph = record_steps(queue, cells, CELLS);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_still_zero(device, cells, CELLS);
    open_gate(held);
    expect_cells(queue, cells, CELLS, 12);
}

DEVICE_TEST(earlier_work_goes_on_during_a_recording) {
    uint32_t *cells = device_zeros(queue, BYTES);
    gate *held = close_gate(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    ferry_event *stepped_once = test_event(queue);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    open_gate(held);
    expect_ok(ferry_event_wait(stepped_once));
    expect_cells(test_queue(device, 0), cells, CELLS, 1);
    expect_ok(ferry_graph_replay(queue, end_graph(queue)));
    expect_cells(queue, cells, CELLS, 12);
}

typedef struct step_request {
    ferry_queue *queue;
    uint32_t *cells;
    ferry_status status;
} step_request;

static void *enqueue_five(void *argument) {
    step_request *request = argument;
    request->status = enqueue_step(request->queue, request->cells, CELLS, 5);
    return NULL;
}

DEVICE_TEST(the_work_of_every_thread_is_recorded) {
    step_request request = {queue, device_zeros(queue, BYTES), FERRY_ERR_DEVICE};
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, request.cells, CELLS, 1));
    join_thread(start_thread(enqueue_five, &request));
    ferry_graph *graph = end_graph(queue);
    assert_int_equal(request.status, FERRY_OK);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, request.cells, CELLS, 1515);
}

DEVICE_TEST(a_split_launch_is_recorded_whole) {
    uint32_t *cells = device_zeros(queue, BYTES);
    lower_group_limit(device, 1);
    expect_ok(ferry_graph_replay(queue, record_steps(queue, cells, CELLS)));
    expect_cells(queue, cells, CELLS, 12);
}

DEVICE_TEST(a_blocking_queue_records_at_once_and_waits_for_each_replay) {
    ferry_queue *blocking = test_queue(device, FERRY_QUEUE_BLOCKING);
    uint32_t *cells = place(queue, MEMORY_PINNED, host_zeros(BYTES), BYTES);
    ferry_graph *graph = record_steps(blocking, cells, CELLS);
    assert_int_equal(cells[CELLS - 1], 0);
    expect_ok(ferry_graph_replay(blocking, graph));
    assert_int_equal(cells[CELLS - 1], 12);
    expect_ok(ferry_graph_replay(blocking, graph));
    assert_int_equal(cells[CELLS - 1], 1212);
}
