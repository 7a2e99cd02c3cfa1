/* An event stands for the moment when the GPU reaches it, not when it was put on a stream. */
#include "gpu/support/gpu.h"

STREAM_TEST(an_event_is_not_done_while_the_gpu_is_busy) {
    device_hold *hold = hold_device(queue);
    ferry_event *event = test_event(queue);
    let_others_run();
    assert_false(ferry_event_done(event));
    release_device(hold);
    while (!ferry_event_done(event)) {
        sleep_milliseconds(1);
    }
    expect_ok(ferry_event_wait(event));
}

/* The time is at least that of the kernel, and at most that of this function. A tenth is left for
 * the tie between the GPU's clock and the host's. */
static void check_elapsed(ferry_queue *starting, ferry_queue *working, ferry_queue *ending) {
    double before = seconds_on(CLOCK_MONOTONIC);
    ferry_event *earlier = test_event(starting);
    expect_ok(ferry_queue_wait_event(working, earlier));
    for (int i = 0; i < 4; i++) {
        enqueue_delay(working);
    }
    expect_ok(ferry_queue_wait_event(ending, test_event(working)));
    ferry_event *later = test_event(ending);
    double forward = 0;
    double backward = 0;
    expect_ok(ferry_event_elapsed(&forward, earlier, later));
    expect_ok(ferry_event_elapsed(&backward, later, earlier));
    uint64_t least = (uint64_t)(0.9e6 * 4 * DELAY_SECONDS);
    uint64_t most = (uint64_t)(1.1e6 * (seconds_on(CLOCK_MONOTONIC) - before));
    assert_true(forward > 0 && backward < 0);
    assert_in_range((uint64_t)(1e6 * forward), least, most);
    assert_in_range((uint64_t)(-1e6 * backward), least, most);
}

STREAM_TEST(elapsed_time_spans_the_work_of_the_gpu) {
    ferry_queue *const queues[] = {queue, test_queue(device, FERRY_QUEUE_STREAM_ENGINE),
                                   test_queue(device, FERRY_QUEUE_TASK_ENGINE),
                                   test_queue(ferry_device_find("host"), 0)};
    /* The first launch loads code, which would pass for work. */
    enqueue_delay(queue);
    expect_ok(ferry_queue_wait(queue));
    for (size_t other = 0; other < COUNT_OF(queues); other++) {
        test_case("starting on queue %zu", other);
        check_elapsed(queues[other], queue, queue);
        test_case("ending on queue %zu", other);
        check_elapsed(queue, queue, queues[other]);
    }
}

STREAM_TEST(every_wait_mode_waits_for_an_event) {
    const ferry_wait_mode modes[] = {FERRY_WAIT_SLEEP, FERRY_WAIT_SPIN};
    uint32_t *cell = pinned_zeros(queue, sizeof *cell);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        use_wait_mode(modes[i]);
        *cell = 0;
        enqueue_delay(queue);
        expect_ok(enqueue_step(queue, cell, 1, 1));
        expect_ok(ferry_event_wait(test_event(queue)));
        assert_int_equal(*cell, 1);
    }
}
