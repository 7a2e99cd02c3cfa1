/* The program's own loops, whose steps are those of enqueue_step(). */
#ifndef TEST_CONSTRUCTS_LOOPS_H
#define TEST_CONSTRUCTS_LOOPS_H

#include "support/test.h"

#include <omp.h>

enum { CELLS = 1000 };

static inline int number_of(const ferry_queue *queue) {
    return ferry_device_omp_number(ferry_queue_device(queue));
}

/* The cells are in the device's memory. This returns before the loop has run. */
void step_in_order(ferry_queue *queue, uint32_t *cells, uint32_t digit);

/* This one blocks, and has no token. */
void step_now(int number, uint32_t *cells, uint32_t digit);

/* Reads the first cell without any wait of Ferry's. */
uint32_t first_cell(ferry_queue *queue, const uint32_t *cells);

/* Holds the queue for long enough that work which fails to wait for it runs first. */
void enqueue_delay(ferry_queue *queue);

#endif
