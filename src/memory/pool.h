/* Caches device memory between uses. A block that a queue has given back is reused at once on that
 * queue, and elsewhere once that queue has finished the work that it had then. */
#ifndef FERRY_MEMORY_POOL_H
#define FERRY_MEMORY_POOL_H

#include <ferry/queue.h>

typedef struct ferry_block ferry_block;

/* Blocks and fails like ferry_alloc(). */
ferry_block *ferry_pool_take(const char *call, ferry_queue *queue, size_t bytes);
void *ferry_block_memory(const ferry_block *block);

/* All work that uses the block must have been enqueued on the queue that took it. */
void ferry_pool_give_back(ferry_block *block);

/* Frees the cached blocks that no queue still uses. If there are none and it `may_wait`, it waits
 * for one. Returns whether it freed any. */
bool ferry_pool_release(const ferry_device *device, bool may_wait);

#endif
