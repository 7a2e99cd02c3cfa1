/* Kernels that bring data of the compiler's own, which is no reason to fall back. */
#ifndef TEST_GPU_SUPPORT_STATELESS_H
#define TEST_GPU_SUPPORT_STATELESS_H

#include <ferry/queue.h>

/* Replaces `*x` with `sin(*x) + pow(*x, 0.25)`. */
ferry_status enqueue_mathematics(ferry_queue *queue, double *x);

/* Prints a line such as "kernel 5". For 0 it prints nothing. */
ferry_status enqueue_printing(ferry_queue *queue, unsigned number);

/* Replaces `*cell`, which is below 8, with the prime of that index. */
ferry_status enqueue_table_lookup(ferry_queue *queue, uint32_t *cell);

enum { BOUNDED_GROUP = 128 };

/* Reverses BOUNDED_GROUP cells, with launch bounds and static shared memory. */
ferry_status enqueue_bounded_reversal(ferry_queue *queue, uint32_t *cells);

#endif
