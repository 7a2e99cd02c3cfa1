/* Kernels that put a GPU in a known state. A gate holds work back from a stream; these hold back
 * what is already on it. */
#ifndef TEST_GPU_SUPPORT_BUSY_H
#define TEST_GPU_SUPPORT_BUSY_H

#include <ferry/queue.h>

#define DELAY_SECONDS 0.03

/* Keeps the queue busy for DELAY_SECONDS, so that work which fails to wait for it shows. */
void enqueue_delay(ferry_queue *queue);

/* A kernel that runs until it is released. Loading code or freeing memory may wait for the whole
 * GPU, so launch each kernel once before this. */
typedef struct device_hold device_hold;

device_hold *hold_device(ferry_queue *queue);
/* Fails if the kernel gave up first, as it does after seconds: some call has waited for it. */
void release_device(device_hold *hold);

/* Enqueues a kernel that writes to an address that the GPU does not have. */
void enqueue_fault(ferry_queue *queue);

#endif
