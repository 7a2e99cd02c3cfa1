/** @file
 * The pools that memory comes from: their limits and their statistics.
 *
 * Each device has a pool, and one more holds pinned allocations. Allocations, buffers and the
 * algorithms' scratch are blocks of a pool, which carves them from reservations that it gets from
 * the system. What it holds beyond the live blocks is its cache. A reservation goes back to the
 * system only when all its blocks are free.
 */
#ifndef FERRY_POOL_H
#define FERRY_POOL_H

#include <ferry/device.h>

/** A cache of memory. Pools live until the program ends. */
typedef struct ferry_pool ferry_pool;

/** As a budget or a cache limit: none. */
#define FERRY_UNLIMITED SIZE_MAX

/** What a pool holds and has done. Later versions may add members. */
typedef struct ferry_pool_statistics {
    size_t live_bytes;      /**< in blocks that are in use, Ferry's own among them */
    size_t requested_bytes; /**< what was asked for in those, before rounding */
    size_t live_blocks;     /**< their number */
    size_t cached_bytes;    /**< the rest of the reservations, with frees that are still queued */
    size_t peak_bytes;      /**< the most that `live_bytes` has been */
    uint64_t hits;          /**< requests that the cache served */
    uint64_t misses;        /**< requests that got a new reservation from the system */
    size_t budget;          /**< see ferry_pool_set_budget() */
    size_t cache_limit;     /**< see ferry_pool_set_cache_limit() */
} ferry_pool_statistics;

/** The pool of @p device, or NULL with FERRY_ERR_ARGUMENT if @p device is NULL. Does not block. */
FERRY_DETAIL_API ferry_pool *ferry_device_pool(ferry_device *device);

/** The pool of pinned memory. Does not block or fail. */
FERRY_DETAIL_API ferry_pool *ferry_pinned_pool(void);

/** Limits the live and cached bytes of @p pool together.
 *
 * An allocation that would pass the budget behaves as if memory had run out. Live blocks are not
 * affected. The default is $FERRY_POOL_BUDGET, else FERRY_UNLIMITED; for pinned memory it is
 * $FERRY_PINNED_BUDGET, else half of the host's. Below those last two values no more reservations
 * are split, so that all of the budget is usable. Blocks and fails like ferry_pool_trim().
 */
FERRY_DETAIL_API ferry_status ferry_pool_set_budget(ferry_pool *pool, size_t bytes);

/** Limits the cached bytes of @p pool. Beyond that, the oldest reservations are released.
 *
 * With 0, each free returns its memory when its queue gets there. The default is
 * $FERRY_POOL_CACHE_LIMIT, or $FERRY_PINNED_CACHE_LIMIT, else a quarter of a GPU's memory or a
 * sixteenth of the host's. At those last two values the limit spares what a loop reuses, until it
 * has gone unused for a second or two. Blocks and fails like ferry_pool_trim().
 */
FERRY_DETAIL_API ferry_status ferry_pool_set_cache_limit(ferry_pool *pool, size_t bytes);

/** Releases reservations, oldest first, until at most @p keep_bytes are cached.
 *
 * One stays if it has a live block, or one whose queue has not passed its free. So free and wait
 * first to release all. It waits for no queue, but a GPU's driver may wait for running work. Fails
 * with FERRY_ERR_ARGUMENT for NULL.
 */
FERRY_DETAIL_API ferry_status ferry_pool_trim(ferry_pool *pool, size_t keep_bytes);

/** Fills @p statistics. Does not block. Fails with FERRY_ERR_ARGUMENT for a NULL. */
FERRY_DETAIL_API ferry_status ferry_pool_get_statistics(const ferry_pool *pool,
                                                        ferry_pool_statistics *statistics);

/** Sets `peak_bytes` to `live_bytes`. Does not block. Fails with FERRY_ERR_ARGUMENT for NULL. */
FERRY_DETAIL_API ferry_status ferry_pool_reset_peak(ferry_pool *pool);

#endif
