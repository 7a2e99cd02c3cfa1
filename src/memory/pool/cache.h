/* The accounts of the pools, under one lock.
 *
 * A freed block waits in the cache of the queue that freed it, where only that queue can reuse it.
 * Once the queue is seen to have passed the free, the block is idle in its pool. */
#ifndef FERRY_MEMORY_POOL_CACHE_H
#define FERRY_MEMORY_POOL_CACHE_H

#include "memory/pool/queue_cache.h"

/* The pools of the devices, and then the pinned one. */
size_t ferry_pool_count(void);
ferry_pool *ferry_pool_at(size_t index);
/* ferry_device_pool(), without the cost of a public call. */
ferry_pool *ferry_pool_of(const ferry_device *device);

/* A block from the cache, or NULL. With a queue, it may be one that the queue still uses. One that
 * has to be carved gets a rounded capacity if `rounds`. */
ferry_block *ferry_cache_take(const ferry_block_request *request, bool rounds);

/* Makes room in the budget for a new reservation, and returns its size or 0. That is `capacity`, or
 * with `may_split` perhaps more. ferry_cache_add() must follow, with a block of `capacity` that
 * has the rest as its neighbour, or with NULL if none could be had. */
size_t ferry_cache_reserve(ferry_pool *pool, size_t capacity, bool may_split);
void ferry_cache_add(const ferry_block_request *request, size_t reserved, size_t capacity,
                     ferry_block *block);

/* Counts a live block as pending, since a command that will give it back has been enqueued. */
void ferry_cache_expect(ferry_block *block);

ferry_block_counts ferry_cache_counts(const ferry_pool *pool, size_t capacity);

/* Caches a block that the work now on `queue` may use, or with NULL one that no work does. Returns
 * whether the pool then holds too much, which ferry_cache_shrink() mends. */
bool ferry_cache_put(ferry_block *block, ferry_queue *queue);

/* The number of the latest free. */
uint64_t ferry_cache_last_free(void);

#endif
