/* The accounts of the pools, under one lock.
 *
 * A freed block waits in the cache of the queue that freed it, where only that queue can reuse it.
 * Once the queue is seen to have passed the free, the block is idle in its pool. */
#ifndef FERRY_MEMORY_POOL_CACHE_H
#define FERRY_MEMORY_POOL_CACHE_H

#include "base/timer.h"
#include "memory/pool/excess.h"
#include "memory/pool/free_list.h"

#include <ferry/queue.h>
#include <stdatomic.h>

/* The blocks of a pool whose capacities lie between two neighbouring powers of two. */
typedef struct ferry_block_counts {
    size_t in_use, most_in_use, pending;
} ferry_block_counts;

struct ferry_pool {
    ferry_device *source; /* whose allocator it uses */
    ferry_device *holder; /* whose memory that is: the host, for pinned memory */
    bool pinned;
    const char *name;
    size_t default_cache_limit;
    atomic_bool has_cache; /* cached, or on its way to the system */

    /* The lock guards the rest. */
    ferry_pool_statistics figures;
    size_t arriving_bytes, leaving_bytes; /* on their way from and to the system */
    size_t guarded_idle, workspaces_idle;
    ferry_free_list idle;
    ferry_block_counts counts[64];

    bool limit_is_strict; /* the user has set it */
    ferry_excess excess;
    ferry_timer timer;
    bool is_timed;
    uint64_t stale_through; /* the latest free when the timer started */
};

/* The pools of the devices, and then the pinned one. */
size_t ferry_pool_count(void);
ferry_pool *ferry_pool_at(size_t index);
/* ferry_device_pool(), without the cost of a public call. */
ferry_pool *ferry_pool_of(const ferry_device *device);

/* Gives `queue` its cache, which the calls below expect. */
ferry_status ferry_cache_prepare(const char *call, ferry_queue *queue);

/* A cached block for `bytes`, or NULL. With a queue, it may be one that the queue still uses. */
ferry_block *ferry_cache_take(ferry_pool *pool, ferry_queue *queue, size_t bytes);

/* Makes room in the budget for a new block, or returns false. ferry_cache_add() must follow, with
 * a NULL block if none could be had. */
bool ferry_cache_reserve(ferry_pool *pool, size_t capacity);
void ferry_cache_add(ferry_pool *pool, size_t capacity, ferry_block *block, size_t bytes);

/* Counts a live block as pending, since a command that will give it back has been enqueued. */
void ferry_cache_expect(ferry_block *block);

ferry_block_counts ferry_cache_counts(const ferry_pool *pool, size_t capacity);

/* Caches a block that the work now on `queue` may use, or with NULL one that no work does. Returns
 * whether the cache is then beyond a limit. */
bool ferry_cache_put(ferry_block *block, ferry_queue *queue);

/* Frees idle blocks until the pool is within its limits and caches at most `keep_bytes`. Returns
 * whether it freed any. */
bool ferry_cache_trim(ferry_pool *pool, size_t keep_bytes);

/* The number of the latest free, and whether any of a pool's up to there is still under way. */
uint64_t ferry_cache_last_free(void);
bool ferry_cache_has_pending(const ferry_pool *pool, uint64_t last_free);

/* For reading and changing a pool's figures. */
void ferry_cache_lock(void);
void ferry_cache_unlock(void);

#endif
