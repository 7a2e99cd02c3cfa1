/* A kernel for tests that are about something else. Its steps do not commute, so the result shows
 * the order in which they ran. */
#ifndef TEST_SUPPORT_STEP_H
#define TEST_SUPPORT_STEP_H

#include <ferry/queue.h>

static inline uint32_t stepped(uint32_t value, uint32_t digit) {
    return value * 10 + digit;
}

/* Enqueues `cells[i] = stepped(cells[i], digit)` for each of `count` cells. */
ferry_status enqueue_step(ferry_queue *queue, uint32_t *cells, size_t count, uint32_t digit);

/* Waits for the queue. Each of `count` cells, in memory of any kind, must hold `value`. */
void expect_cells(ferry_queue *queue, const uint32_t *cells, size_t count, uint32_t value);

/* For cells that held work is to write. It looks from another queue, which is a race on purpose, so
 * in the checking mode it does nothing. */
void expect_still_zero(ferry_device *device, const uint32_t *cells, size_t count);

#endif
