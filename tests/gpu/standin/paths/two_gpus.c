/* What needs a second GPU. */
#include "watch.h"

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
