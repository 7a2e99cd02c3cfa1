/* Work that is on a stream, against all that is not. */
#include "gpu/support/gpu.h"

#include <cuda.h>

static void take_turns(ferry_queue *slow, ferry_queue *other) {
    uint32_t *cells = pinned_zeros(slow, BYTES);
    for (uint32_t digit = 1; digit < 5; digit += 2) {
        enqueue_delay(slow);
        expect_ok(enqueue_step(slow, cells, CELLS, digit));
        expect_ok(ferry_queue_wait_event(other, test_event(slow)));
        enqueue_delay(other);
        expect_ok(enqueue_step(other, cells, CELLS, digit + 1));
        expect_ok(ferry_queue_wait_event(slow, test_event(other)));
    }
    expect_cells(slow, cells, CELLS, 1234);
}

ENGINE_TEST(events_order_a_queue_with_those_of_either_engine) {
    take_turns(queue, test_queue(device, FERRY_QUEUE_STREAM_ENGINE));
    take_turns(queue, test_queue(device, FERRY_QUEUE_TASK_ENGINE));
}

STREAM_TEST(events_order_a_stream_with_every_device) {
    for (size_t index = 0; index < ferry_device_count(); index++) {
        test_case("%s", ferry_device_name(ferry_device_get(index)));
        take_turns(queue, test_queue(ferry_device_get(index), 0));
    }
}

STREAM_TEST(a_stream_waits_for_an_event_that_is_not_yet_on_its_own) {
    ferry_queue *other = test_queue(device, FERRY_QUEUE_STREAM_ENGINE);
    uint32_t *cells = device_zeros(queue, BYTES);
    gate *held = close_gate(queue);
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    ferry_event *event = expect_made(ferry_event_record(queue));
    expect_ok(ferry_queue_wait_event(other, event));
    ferry_event_destroy(event);
    expect_ok(enqueue_step(other, cells, CELLS, 2));
    let_others_run();
    open_gate(held);
    expect_cells(other, cells, CELLS, 12);
}

static ferry_status step_in_a_region(void *argument) {
    uint32_t *cells = argument;
    uint32_t former = 0;
#pragma omp target is_device_ptr(cells) map(from : former)
    {
        former = *cells;
        *cells = stepped(former, 2);
    }
    return former == 1 ? FERRY_OK : FERRY_ERR_BOUNDS;
}

/* It reads through a stream that waits for no other. */
static ferry_status step_through_the_driver(void *cell) {
    CUcontext context = NULL;
    CUstream stream = NULL;
    uint32_t former = 0;
    bool failed = DRIVER(cuDevicePrimaryCtxRetain)(&context, 0) ||
                  DRIVER(cuCtxSetCurrent)(context) ||
                  DRIVER(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING) ||
                  DRIVER(cuMemcpyAsync)((CUdeviceptr)&former, (CUdeviceptr)cell, 4, stream) ||
                  DRIVER(cuStreamSynchronize)(stream) ||
                  set_cells_on_stream(stream, &(cell_setting){cell, 1, stepped(former, 2)}) ||
                  DRIVER(cuStreamSynchronize)(stream) || DRIVER(cuStreamDestroy_v2)(stream) ||
                  DRIVER(cuDevicePrimaryCtxRelease_v2)(0);
    return failed ? FERRY_ERR_DEVICE : FERRY_OK;
}

static void check_between_kernels(ferry_queue *queue, ferry_status (*function)(void *)) {
    uint32_t *cell = device_zeros(queue, sizeof *cell);
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cell, 1, 1));
    expect_ok(ferry_enqueue(queue, function, cell, 0));
    expect_ok(enqueue_step(queue, cell, 1, 3));
    expect_cells(queue, cell, 1, 123);
}

ENGINE_TEST(a_host_function_may_hold_a_target_region) {
    check_between_kernels(queue, step_in_a_region);
}

ENGINE_TEST(a_host_function_may_call_the_driver) {
    check_between_kernels(queue, step_through_the_driver);
}

/* The driver would read `in` during the call, and block until it had written `out`. */
ENGINE_TEST(pageable_memory_is_read_and_written_in_queue_order) {
    uint32_t *cells = device_zeros(queue, BYTES);
    uint32_t *in = host_zeros(BYTES);
    uint32_t *out = host_zeros(BYTES);
    expect_ok(enqueue_step(queue, cells, CELLS, 0));
    device_hold *hold = hold_device(queue);
    expect_ok(ferry_copy(queue, cells, in, BYTES));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    expect_ok(ferry_copy(queue, out, cells, BYTES));
    expect_ok(enqueue_step(queue, cells, CELLS, 4));
    let_others_run();
    for (size_t i = 0; i < CELLS; i++) {
        in[i] = 1;
    }
    release_device(hold);
    expect_cells(queue, out, CELLS, 123);
    expect_cells(queue, cells, CELLS, 1234);
}

STREAM_TEST(a_free_waits_for_the_stream_but_its_caller_does_not) {
    uint32_t *out = pinned_zeros(queue, BYTES);
    uint32_t *cells = expect_made(ferry_clone(queue, out, BYTES, 1));
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    device_hold *hold = hold_device(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(ferry_copy(queue, out, cells, BYTES));
    expect_ok(ferry_free(queue, cells));
    let_others_run();
    release_device(hold);
    expect_cells(queue, out, CELLS, 12);
}

static void step_late(ferry_queue *queue, uint32_t *cell, uint32_t digit) {
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cell, 1, digit));
}

STREAM_TEST(every_kind_of_wait_covers_the_stream) {
    uint32_t *cell = pinned_zeros(queue, sizeof *cell);
    step_late(queue, cell, 1);
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(*cell, 1);
    step_late(queue, cell, 2);
    expect_ok(ferry_device_wait(device));
    assert_int_equal(*cell, 12);
    step_late(queue, cell, 3);
    expect_ok(ferry_event_wait(test_event(queue)));
    assert_int_equal(*cell, 123);
    step_late(test_queue(device, FERRY_QUEUE_STREAM_ENGINE | FERRY_QUEUE_BLOCKING), cell, 4);
    assert_int_equal(*cell, 1234);
    ferry_queue *brief = expect_made(ferry_queue_create(device, FERRY_QUEUE_STREAM_ENGINE));
    step_late(brief, cell, 5);
    expect_ok(ferry_queue_destroy(brief));
    assert_int_equal(*cell, 12345);
}
