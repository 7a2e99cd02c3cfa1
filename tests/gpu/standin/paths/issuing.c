/* The way that work takes to the driver. */
#include "gpu/support/variables.h"
#include "watch.h"

#include <cuda.h>

STREAM_TEST(work_is_issued_by_its_caller_with_no_wait_between) {
    ferry_queue *other = test_queue(device, FERRY_QUEUE_STREAM_ENGINE);
    uint32_t *pinned = pinned_zeros(queue, BYTES);
    uint32_t *cells = warm_cells(queue);
    expect_ok(ferry_fill(queue, cells, &(uint32_t){0}, CELLS, sizeof *cells));
    watch_driver();
    expect_ok(ferry_fill(queue, cells, &(uint32_t){1}, CELLS, sizeof *cells));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    expect_ok(ferry_queue_wait_event(other, test_event(queue)));
    expect_ok(ferry_copy(other, pinned, cells, BYTES));
    expect_own_calls("cuLaunchKernel", 3);
    expect_own_calls("cuEventRecord", 1);
    expect_own_calls("cuStreamWaitEvent", 1);
    expect_own_calls("cuMemcpy", 1);
    expect_calls("Synchronize", 0);
    expect_calls("cuModule", 0);
    expect_calls(STANDIN_RUNTIME_LAUNCH, 0);

    expect_ok(ferry_queue_wait(other));
    expect_calls("Synchronize", 1);
    assert_int_equal(pinned[CELLS - 1], 123);
}

STREAM_TEST(work_that_was_held_back_has_no_wait_between_either) {
    uint32_t *cells = warm_cells(queue);
    gate *held = close_gate(queue);
    await_gate(held);
    watch_driver();
    for (uint32_t digit = 1; digit < 5; digit++) {
        expect_ok(enqueue_step(queue, cells, CELLS, digit));
    }
    expect_calls("cuLaunchKernel", 0);
    open_gate(held);
    expect_made(ferry_queue_cuda_stream(queue));
    expect_calls("cuLaunchKernel", 4);
    expect_calls("Synchronize", 0);
    expect_calls(STANDIN_RUNTIME_LAUNCH, 0);
    expect_cells(queue, cells, CELLS, 1234);
}

GPU_TEST(the_task_engine_launches_through_libomptarget_on_another_thread) {
    ferry_queue *tasks = test_queue(device, FERRY_QUEUE_TASK_ENGINE);
    uint32_t *cells = warm_cells(tasks);
    watch_driver();
    expect_ok(enqueue_step(tasks, cells, CELLS, 1));
    expect_cells(tasks, cells, CELLS, 1);
    expect_calls(STANDIN_RUNTIME_LAUNCH, 1);
    expect_own_calls("cuLaunchKernel", 0);
}

STREAM_TEST(a_kernel_with_a_variable_runs_in_order_from_the_module_of_libomptarget) {
    uint32_t *cells = warm_cells(queue);
    external_digit = 2;
#pragma omp target update to(external_digit) device(ferry_device_omp_number(device))
    watch_driver();
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cells, 1, 1));
    expect_ok(variable_use_at(0).launch(queue, ferry_range_1d(1), cells));
    expect_ok(enqueue_step(queue, cells, 1, 3));
    expect_cells(queue, cells, 1, 123);
    expect_calls("cuLaunchKernel", 4);
    expect_calls(STANDIN_RUNTIME_LAUNCH, 1);
#pragma omp target update from(external_digit) device(ferry_device_omp_number(device))
    assert_int_equal(external_digit, 3);
}

STREAM_TEST(a_launch_that_the_driver_refuses_fails_the_queue_until_the_wait) {
    uint32_t *cells = warm_cells(queue);
    refuse_calls("cuLaunchKernel");
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    stop_refusing(NULL);
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "step_launch", "refused");
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    expect_cells(queue, cells, CELLS, 3);
}

GPU_TEST(a_queue_without_its_stream_is_not_made) {
    refuse_calls("cuStreamCreate");
    expect_null(ferry_queue_create(device, FERRY_QUEUE_STREAM_ENGINE), FERRY_ERR_DEVICE, "refused");
}

GPU_TEST(streams_and_events_are_given_back) {
    watch_driver();
    ferry_queue *brief = expect_made(ferry_queue_create(device, FERRY_QUEUE_STREAM_ENGINE));
    ferry_event *event = expect_made(ferry_event_record(brief));
    expect_ok(ferry_queue_wait_event(brief, event));
    ferry_event_destroy(event);
    expect_ok(ferry_queue_destroy(brief));
    expect_calls("Create", 2);
    expect_calls("cuStreamDestroy", 1);
    expect_calls("cuEventDestroy", 1);
}

STREAM_TEST(the_caller_keeps_its_own_context) {
    CUcontext own = NULL;
    CUcontext after = NULL;
    uint32_t *cells = warm_cells(queue);
    assert_int_equal(DRIVER(cuDevicePrimaryCtxRetain)(&own, 1), CUDA_SUCCESS);
    assert_int_equal(DRIVER(cuCtxSetCurrent)(own), CUDA_SUCCESS);
    expect_ok(ferry_enqueue_cuda(queue, set_cells_on_stream, &(cell_setting){cells, CELLS, 1},
                                 sizeof(cell_setting)));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_cells(queue, cells, CELLS, 12);
    assert_int_equal(DRIVER(cuCtxGetCurrent)(&after), CUDA_SUCCESS);
    assert_ptr_equal(after, own);
}

/* A free on a queue that has waited for it relies on that. */
GPU_TEST(an_event_that_the_driver_refuses_still_comes_after_the_work) {
    ferry_queue *streamed = test_queue(device, FERRY_QUEUE_STREAM_ENGINE);
    warm_cells(streamed);
    uint32_t *cell = place(streamed, MEMORY_PINNED, &(uint32_t){0}, sizeof *cell);
    enqueue_delay(streamed);
    expect_ok(enqueue_step(streamed, cell, 1, 7));
    refuse_calls("cuEventCreate");
    expect_error(ferry_event_wait(test_event(streamed)), FERRY_ERR_DEVICE, "ferry_event_record");
    uint32_t seen = *cell;
    assert_int_equal(ferry_queue_wait(streamed), FERRY_ERR_DEVICE);
    assert_int_equal(seen, 7);
}
