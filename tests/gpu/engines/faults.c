/* A kernel's fault ruins the GPU for its process, so each of these has a process of its own. */
#include "gpu/support/gpu.h"
#include "gpu/support/variables.h"
#include "graphs/recording.h"

static ferry_queue *new_queue(unsigned flags) {
    return expect_made(ferry_queue_create(ferry_device_find(NULL), flags));
}

static void expect_fault(ferry_status status) {
    expect_error(status, FERRY_ERR_DEVICE, "faulted");
}

/* Each kind of work is accepted, and fails at the wait. */
static void check_after_fault(ferry_queue *queue, uint32_t *cells, ferry_graph *graph) {
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_fault(ferry_queue_wait(queue));
    expect_ok(variable_use_at(0).launch(queue, ferry_range_1d(1), cells));
    expect_fault(ferry_queue_wait(queue));
    expect_ok(ferry_copy(queue, host_zeros(BYTES), cells, BYTES));
    expect_fault(ferry_queue_wait(queue));
    expect_ok(ferry_fill(queue, cells, "abc", CELLS, 3));
    expect_fault(ferry_queue_wait(queue));
    cell_setting setting = {cells, CELLS, 1};
    expect_ok(ferry_enqueue_cuda(queue, set_cells_on_stream, &setting, sizeof setting));
    assert_int_equal(ferry_queue_wait(queue), FERRY_ERR_DEVICE);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_fault(ferry_event_wait(test_event(queue)));
    expect_fault(ferry_queue_wait(queue));
    ferry_graph_destroy(graph);

    expect_fault(ferry_reduce(queue, cells, cells, CELLS, FERRY_SUM));
    expect_fault(status_of_pointer(ferry_alloc(queue, CELLS, 1)));
    expect_ok(ferry_free(queue, cells));
}

CHILD_PROGRAM(carry_on_after_a_fault) {
    ferry_queue *faulty = new_queue(FERRY_QUEUE_STREAM_ENGINE);
    ferry_queue *const others[] = {new_queue(FERRY_QUEUE_STREAM_ENGINE),
                                   new_queue(FERRY_QUEUE_TASK_ENGINE)};
    uint32_t *cells[COUNT_OF(others)];
    ferry_graph *graphs[COUNT_OF(others)];
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        cells[i] = device_zeros(others[i], BYTES);
        graphs[i] = record_steps(others[i], cells[i], CELLS);
    }
    uint32_t *pinned = pinned_zeros(faulty, BYTES);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(faulty, host_zeros(BYTES), BYTES, 1));
    expect_ok(ferry_reduce(faulty, pinned, pinned, CELLS, FERRY_SUM));

    enqueue_fault(faulty);
    atomic_int *calls = enqueue_counter(faulty);
    expect_fault(ferry_queue_wait(faulty));
    assert_int_equal(*calls, 0);
    expect_fault(ferry_queue_wait(faulty));

    for (size_t i = 0; i < COUNT_OF(others); i++) {
        check_after_fault(others[i], cells[i], graphs[i]);
    }
    expect_ok(ferry_free(faulty, pinned));
    expect_ok(ferry_buffer_destroy(faulty, buffer));
    expect_fault(ferry_device_wait(ferry_device_find(NULL)));
    expect_fault(ferry_queue_destroy(faulty));
    expect_fault(ferry_queue_destroy(others[0]));
    expect_ok(ferry_queue_destroy(others[1]));

    const char *const unharmed[] = {TEST_OTHER_DEVICE, "host"};
    for (size_t i = 0; i < COUNT_OF(unharmed); i++) {
        ferry_queue *queue = test_queue(ferry_device_find(unharmed[i]), 0);
        uint32_t *own = device_zeros(queue, BYTES);
        expect_ok(enqueue_step(queue, own, CELLS, 1));
        expect_cells(queue, own, CELLS, 1);
    }
}

GPU_TEST(the_wait_returns_a_fault_and_no_later_call_aborts) {
    expect_child_passes_on(device, carry_on_after_a_fault, NULL);
}

CHILD_PROGRAM(wait_for_a_faulty_graph_elsewhere) {
    ferry_queue *faulty = new_queue(FERRY_QUEUE_STREAM_ENGINE);
    ferry_queue *const others[] = {new_queue(FERRY_QUEUE_STREAM_ENGINE),
                                   new_queue(FERRY_QUEUE_TASK_ENGINE),
                                   test_queue(ferry_device_find("host"), 0)};
    uint32_t *cells = pinned_zeros(faulty, BYTES);
    expect_ok(ferry_graph_begin(faulty));
    enqueue_delay(faulty);
    enqueue_fault(faulty);
    expect_ok(ferry_graph_replay(faulty, end_graph(faulty)));
    ferry_event *event = test_event(faulty);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        expect_ok(ferry_queue_wait_event(others[i], event));
        expect_ok(enqueue_step(others[i], cells, CELLS, 1));
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        expect_fault(ferry_queue_wait(others[i]));
    }
    assert_true(ferry_event_done(event));
    expect_fault(ferry_event_wait(event));
    assert_int_equal(cells[0], 0);
}

GPU_TEST(a_fault_passes_through_an_event) {
    expect_child_passes_on(device, wait_for_a_faulty_graph_elsewhere, NULL);
}

CHILD_PROGRAM(return_with_a_fault_unseen) {
    ferry_queue *faulty = new_queue(FERRY_QUEUE_STREAM_ENGINE);
    enqueue_delay(faulty);
    enqueue_fault(faulty);
}

GPU_TEST(a_fault_that_nothing_waits_for_is_printed_and_does_not_spoil_the_exit) {
    expect_words(output_of_child(device, return_with_a_fault_unseen, NULL), "no wait has returned",
                 "has faulted");
}
