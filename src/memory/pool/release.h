/* Gives unused reservations back to the system: for a limit, for the budget, or once a pool holds
 * twice its peak. */
#ifndef FERRY_MEMORY_POOL_RELEASE_H
#define FERRY_MEMORY_POOL_RELEASE_H

#include "memory/pool/state.h"

#include <ferry/queue.h>

/* Releases unused reservations until the pool is within its limits and caches at most `keep_bytes`.
 * Returns whether it released any. */
bool ferry_cache_trim(ferry_pool *pool, size_t keep_bytes);

/* Brings the pool within its limits, and within twice its peak. `queue`, which may be NULL, has
 * just passed a free. */
void ferry_cache_shrink(ferry_pool *pool, ferry_queue *queue);

/* The lock is held for the rest. */

/* Whether the budget holds `extra` more bytes, once those that are leaving have gone. */
bool ferry_budget_holds(const ferry_pool *pool, size_t extra);

/* Releases until a reservation of `capacity` fits the budget, or the pool has nothing more to give.
 * It drops the lock meanwhile. */
void ferry_release_for_budget(ferry_pool *pool, size_t capacity);

/* For a request of `bytes`, whose block of `capacity` is now live in `reserved` new bytes. */
void ferry_note_miss(ferry_pool *pool, size_t bytes, size_t capacity, size_t reserved);

/* For a block that is now cached. Returns whether ferry_cache_shrink() should follow. */
bool ferry_note_cached(ferry_pool *pool);

#endif
