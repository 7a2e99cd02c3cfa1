/* The tests of this suite run on a GPU or on the simulator. Only the
 * second counts the driver's calls. */
#ifndef TEST_GPU_STREAMED_COUNTING_H
#define TEST_GPU_STREAMED_COUNTING_H

#include "gpu/standin/driver/standin.h"
#include "gpu/support/gpu.h"
#include "graphs/recording.h"

static inline void start_counting(void) {
    if (DRIVER(standin_watch) != NULL) {
        DRIVER(standin_watch)();
    }
}

/* Since start_counting(), there have been `count` calls whose names hold `part`. */
#define expect_calls(part, count)                                                                  \
    assert_int_equal(DRIVER(standin_calls) != NULL ? DRIVER(standin_calls)(part).all : (count),    \
                     count)

/* Appends a digit to each cell, in the queue's order. The first finds them through a pointer, and
 * the second through a map clause. */
void step_by_pointer(ferry_queue *queue, uint32_t *cells, uint32_t digit);
void step_by_clause(ferry_queue *queue, uint32_t *cells, uint32_t digit);

#endif
