/* What needs a second GPU. */
#include "watch.h"

#include <cuda.h>
#include <omp.h>

static ferry_queue *stream_of(const char *name) {
    return test_queue(expect_made(ferry_device_find(name)), FERRY_QUEUE_STREAM_ENGINE);
}

TEST(each_gpu_is_described_by_its_own_driver_device) {
    assert_string_equal(properties_of(ferry_device_find("gpu:0")).model, "Stand-in 0");
    assert_string_equal(properties_of(ferry_device_find("gpu:1")).model, "Stand-in 1");
}

STREAM_TEST(events_of_two_gpus_have_one_clock) {
    ferry_queue *second = stream_of("gpu:1");
    ferry_event *start = test_event(queue);
    enqueue_delay(queue);
    enqueue_delay(queue);
    expect_ok(ferry_queue_wait_event(second, test_event(queue)));
    double seconds = 0;
    expect_ok(ferry_event_elapsed(&seconds, start, test_event(second)));
    assert_true(seconds > DELAY_SECONDS);
}

CHILD_PROGRAM(fault_one_gpu_of_two) {
    ferry_queue *faulty = stream_of("gpu:0");
    ferry_queue *sound = stream_of("gpu:1");
    uint32_t *cells = warm_cells(sound);
    enqueue_delay(faulty);
    enqueue_fault(faulty);
    expect_ok(ferry_queue_wait_event(sound, test_event(faulty)));
    expect_ok(enqueue_step(sound, cells, CELLS, 1));
    expect_error(ferry_queue_wait(sound), FERRY_ERR_DEVICE, "gpu:0", "faulted");
    expect_ok(enqueue_step(sound, cells, CELLS, 2));
    expect_cells(sound, cells, CELLS, 2);
}

TEST(a_fault_reaches_another_gpu_only_through_an_event) {
    expect_child_passes(fault_one_gpu_of_two, NULL);
}

/* libomptarget's own copy fails if it finds that access has been enabled behind its back. */
CHILD_PROGRAM(copy_between_gpus) {
    ferry_queue *first = stream_of("gpu:0"), *second = stream_of("gpu:1");
    uint32_t *here = warm_cells(first), *there = warm_cells(second);
    expect_ok(enqueue_step(first, here, CELLS, 1));
    expect_ok(ferry_copy(first, there, here, BYTES));
    expect_cells(first, there, CELLS, 1);
    CUcontext contexts[2];
    for (int gpu = 0; gpu < 2; gpu++) {
        assert_int_equal(DRIVER(cuDevicePrimaryCtxRetain)(&contexts[gpu], gpu), CUDA_SUCCESS);
    }
    for (int gpu = 0; gpu < 2; gpu++) {
        assert_int_equal(DRIVER(cuCtxSetCurrent)(contexts[gpu]), CUDA_SUCCESS);
        assert_int_equal(DRIVER(cuCtxEnablePeerAccess)(contexts[1 - gpu], 0),
                         CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED);
    }
    assert_int_equal(omp_target_memcpy(here, there, BYTES, 0, 0, 0, 1), 0);
    assert_int_equal(omp_target_memcpy(there, here, BYTES, 0, 0, 1, 0), 0);
}

TEST(a_copy_between_gpus_takes_their_own_link) {
    expect_child_passes(copy_between_gpus, NULL);
}
