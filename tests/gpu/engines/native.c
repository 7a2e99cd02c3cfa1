/* The program's own CUDA work, in queue order. */
#include "gpu/support/gpu.h"
#include "graphs/recording.h"

#include <cuda.h>

/* Leaves 56 in the cells, if all runs in order. */
static void set_between_steps(ferry_queue *queue, uint32_t *cells) {
    cell_setting setting = {cells, CELLS, 5};
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(ferry_enqueue_cuda(queue, set_cells_on_stream, &setting, sizeof setting));
    explicit_bzero(&setting, sizeof setting);
    expect_ok(enqueue_step(queue, cells, CELLS, 6));
}

ENGINE_TEST(cuda_work_runs_between_kernels) {
    for (int gated = 0; gated < 2; gated++) {
        uint32_t *cells = device_zeros(queue, BYTES);
        if (gated) {
            close_gate(queue);
        }
        enqueue_delay(queue);
        set_between_steps(queue, cells);
        open_all_gates();
        expect_cells(queue, cells, CELLS, 56);
    }
}

typedef struct sighting {
    pthread_t thread;
    CUstream stream;
    CUcontext context;
    int calls;
} sighting;

static ferry_status look_around(CUstream stream, void *argument) {
    sighting *seen = argument;
    seen->thread = pthread_self();
    seen->stream = stream;
    seen->calls++;
    return DRIVER(cuCtxGetCurrent)(&seen->context) == CUDA_SUCCESS ? FERRY_OK : FERRY_ERR_DEVICE;
}

STREAM_TEST(cuda_work_is_issued_by_its_caller_while_the_gpu_is_busy) {
    sighting seen = {0};
    uint32_t *cells = device_zeros(queue, BYTES);
    set_between_steps(queue, cells);
    device_hold *hold = hold_device(queue);
    CUstream stream = expect_made(ferry_queue_cuda_stream(queue));
    set_between_steps(queue, cells);
    expect_ok(ferry_enqueue_cuda(queue, look_around, &seen, 0));
    assert_int_equal(seen.calls, 1);
    assert_true(pthread_equal(seen.thread, pthread_self()));
    assert_ptr_equal(seen.stream, stream);
    release_device(hold);
    expect_cells(queue, cells, CELLS, 56);
}

ENGINE_TEST(cuda_work_that_was_held_back_has_a_context_too) {
    sighting seen = {0};
    gate *held = close_gate(queue);
    expect_ok(ferry_enqueue_cuda(queue, look_around, &seen, 0));
    let_others_run();
    assert_int_equal(seen.calls, 0);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(seen.calls, 1);
    assert_non_null(seen.context);
}

ENGINE_TEST(cuda_work_in_a_graph_is_called_at_each_replay) {
    sighting seen = {0};
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(ferry_graph_begin(queue));
    enqueue_delay(queue);
    set_between_steps(queue, cells);
    expect_ok(ferry_enqueue_cuda(queue, look_around, &seen, 0));
    ferry_graph *graph = end_graph(queue);
    for (int replays = 0; replays < 3; replays++) {
        assert_int_equal(seen.calls, replays);
        expect_ok(ferry_graph_replay(queue, graph));
        expect_cells(queue, cells, CELLS, 56);
    }
}

static ferry_status refuse(CUstream stream, void *unused) {
    (void)stream;
    (void)unused;
    return FERRY_ERR_LIMIT;
}

ENGINE_TEST(a_failure_of_cuda_work_fails_the_queue) {
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(ferry_enqueue_cuda(queue, refuse, NULL, 0));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_LIMIT, "ferry_enqueue_cuda");
    expect_cells(queue, cells, CELLS, 1);
}

GPU_TEST(cuda_work_refuses_bad_arguments) {
    expect_error(ferry_enqueue_cuda(NULL, refuse, NULL, 0), FERRY_ERR_ARGUMENT, "queue");
    expect_error(ferry_enqueue_cuda(queue, NULL, NULL, 0), FERRY_ERR_ARGUMENT, "fn");
    expect_error(ferry_enqueue_cuda(queue, refuse, NULL, 4), FERRY_ERR_ARGUMENT, "arg");
    expect_error(ferry_enqueue_cuda(test_queue(ferry_device_find("host"), 0), refuse, NULL, 0),
                 FERRY_ERR_NO_DEVICE, "host");
}

static ferry_status nap(void *unused) {
    (void)unused;
    let_others_run();
    return FERRY_OK;
}

STREAM_TEST(work_on_the_stream_itself_is_in_queue_order) {
    uint32_t *cells = device_zeros(queue, BYTES);
    CUstream stream = expect_made(ferry_queue_cuda_stream(queue));
    expect_ok(ferry_enqueue(queue, nap, NULL, 0));
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    assert_ptr_equal(ferry_queue_cuda_stream(queue), stream);
    expect_ok(set_cells_on_stream(stream, &(cell_setting){cells, CELLS, 5}));
    expect_cells(queue, cells, CELLS, 5);
    assert_ptr_not_equal(ferry_queue_cuda_stream(test_queue(device, FERRY_QUEUE_STREAM_ENGINE)),
                         stream);
}

static ferry_status ask_for_the_stream(void *queue) {
    return status_of_pointer(ferry_queue_cuda_stream(queue));
}

STREAM_TEST(the_stream_is_withheld_where_it_would_be_out_of_order) {
    expect_null(ferry_queue_cuda_stream(NULL), FERRY_ERR_ARGUMENT, "queue");
    expect_null(ferry_queue_cuda_stream(test_queue(device, FERRY_QUEUE_TASK_ENGINE)),
                FERRY_ERR_ARGUMENT, "task engine");
    assert_int_equal(status_in_host_function(queue, ask_for_the_stream, queue), FERRY_ERR_ARGUMENT);

    expect_ok(ferry_graph_begin(queue));
    expect_null(ferry_queue_cuda_stream(queue), FERRY_ERR_ARGUMENT, "recording");
    end_graph(queue);

    enqueue_failure(queue, FERRY_ERR_BOUNDS);
    expect_null(ferry_queue_cuda_stream(queue), FERRY_ERR_BOUNDS, "host function");
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "host function");
    expect_made(ferry_queue_cuda_stream(queue));
}
