/* Expectations about the calls that reach the stand-in driver. */
#ifndef TEST_GPU_STANDIN_WATCH_H
#define TEST_GPU_STANDIN_WATCH_H

#include "gpu/standin/driver/standin.h"
#include "gpu/support/gpu.h"
#include "graphs/recording.h"

static inline void watch_driver(void) {
    DRIVER(standin_watch)();
}

/* Since watch_driver(), there have been `count` calls whose names hold `part`. */
#define expect_calls(part, count) assert_int_equal(DRIVER(standin_calls)(part).all, count)

/* The same, of those from this thread alone. */
#define expect_own_calls(part, count)                                                              \
    assert_int_equal(DRIVER(standin_calls)(part).by_watcher, count)

static inline void stop_refusing(void *unused) {
    (void)unused;
    DRIVER(standin_refuse)(NULL);
}

/* Until stop_refusing(), or the end of the test. */
static inline void refuse_calls(const char *part) {
    after_test(stop_refusing, NULL);
    DRIVER(standin_refuse)(part);
}

/* Device memory, on a queue that has loaded the step kernel and that no other thread is running. */
static inline uint32_t *warm_cells(ferry_queue *queue) {
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(enqueue_step(queue, cells, CELLS, 0));
    expect_ok(ferry_queue_wait(queue));
    return cells;
}

#endif
