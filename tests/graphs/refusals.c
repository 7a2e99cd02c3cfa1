/* Calls that cannot be recorded, and bad arguments. */
#include "recording.h"

enum { CELLS = 100, BYTES = CELLS * sizeof(uint32_t) };

DEVICE_TEST(a_call_that_cannot_be_recorded_says_so_and_the_recording_goes_on) {
    uint32_t *cells = device_zeros(queue, BYTES);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, NULL, BYTES, 1));
    ferry_event *event = test_event(queue);
    ferry_graph *earlier = record_steps(queue, cells, CELLS);
    const ferry_status refused = FERRY_ERR_ARGUMENT;

    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    expect_error(ferry_queue_wait(queue), refused, "ferry_queue_wait", "recording");
    expect_null(ferry_event_record(queue), refused, "ferry_event_record", "recording");
    expect_error(ferry_queue_wait_event(queue, event), refused, "ferry_queue_wait_event",
                 "recording");
    expect_null(ferry_clone(queue, cells, BYTES, 1), refused, "ferry_clone", "recording");
    expect_error(ferry_free(queue, cells), refused, "ferry_free", "recording");
    expect_error(ferry_buffer_destroy(queue, buffer), refused, "ferry_buffer_destroy", "recording");
    expect_error(ferry_graph_replay(queue, earlier), refused, "ferry_graph_replay", "recording");
    expect_error(ferry_graph_begin(queue), refused, "ferry_graph_begin", "recording");
    expect_ok(enqueue_step(queue, cells, CELLS, 4));

    expect_ok(ferry_graph_replay(queue, end_graph(queue)));
    expect_ok(ferry_graph_replay(queue, earlier));
    expect_cells(queue, cells, CELLS, 3412);
    expect_ok(ferry_buffer_destroy(queue, buffer));
}

DEVICE_TEST(arguments_are_checked_when_they_are_recorded) {
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_error(ferry_copy(queue, cells, host_zeros(BYTES + 1), BYTES + 1), FERRY_ERR_BOUNDS,
                 "dst");
    expect_error(ferry_reduce(queue, cells, cells, CELLS + 1, FERRY_SUM), FERRY_ERR_BOUNDS, "in");
    expect_error(ferry_enqueue(queue, NULL, NULL, 0), FERRY_ERR_ARGUMENT, "fn");
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(ferry_graph_replay(queue, end_graph(queue)));
    expect_cells(queue, cells, CELLS, 12);
}

DEVICE_TEST(graph_calls_refuse_bad_arguments) {
    expect_error(ferry_graph_begin(NULL), FERRY_ERR_ARGUMENT, "ferry_graph_begin", "queue");
    expect_null(ferry_graph_end(NULL), FERRY_ERR_ARGUMENT, "ferry_graph_end", "queue");
    expect_null(ferry_graph_end(queue), FERRY_ERR_ARGUMENT, "ferry_graph_end", "not recording");
    expect_ok(ferry_graph_begin(queue));
    ferry_graph *graph = end_graph(queue);
    expect_null(ferry_graph_end(queue), FERRY_ERR_ARGUMENT, "not recording");
    expect_error(ferry_graph_replay(NULL, graph), FERRY_ERR_ARGUMENT, "queue");
    expect_error(ferry_graph_replay(queue, NULL), FERRY_ERR_ARGUMENT, "graph");
    ferry_graph_destroy(NULL);
    expect_ok(ferry_graph_replay(queue, graph));
}
