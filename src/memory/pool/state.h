/* What a pool holds. One lock guards all pools, and is held for the calls here. */
#ifndef FERRY_MEMORY_POOL_STATE_H
#define FERRY_MEMORY_POOL_STATE_H

#include "base/timer.h"
#include "memory/pool/excess.h"
#include "memory/pool/free_list.h"
#include "trace/trace.h"

#include <pthread.h>
#include <stdatomic.h>

/* The blocks of a pool whose capacities lie between two neighbouring powers of two. */
typedef struct ferry_block_counts {
    size_t in_use, most_in_use, pending;
    size_t last_freed; /* a capacity */
} ferry_block_counts;

/* The latest request that took the pool beyond twice its peak. */
typedef struct ferry_overshoot {
    size_t least, most; /* the capacities of the reservations that could have served it */
    uint64_t last_free; /* before it */
    bool is_new;        /* no release has been arranged for it yet */
} ferry_overshoot;

struct ferry_pool {
    ferry_device *source; /* whose allocator it uses */
    ferry_device *holder; /* whose memory that is: the host, for pinned memory */
    bool pinned;
    const char *name;
    size_t default_budget, default_cache_limit;
    atomic_bool has_cache; /* cached, or on its way to the system */

    /* The lock guards the rest. All of a reservation is live or cached, its gaps too. */
    ferry_pool_statistics figures;
    size_t arriving_bytes, leaving_bytes; /* on their way from and to the system */
    size_t split_bytes;                   /* in reservations of more than one block */
    size_t guarded_idle, workspaces_idle;
    ferry_free_list idle;
    TAILQ_HEAD(, ferry_reservation) unused; /* the oldest first */
    ferry_block_counts counts[64];

    bool limit_is_strict; /* the user has set it */
    ferry_excess excess;
    ferry_overshoot overshoot;
    ferry_timer timer;
    bool is_timed;
    uint64_t stale_through; /* the latest free when the timer started */
};

extern pthread_mutex_t ferry_cache_mutex;
extern uint64_t ferry_cache_frees; /* of all pools */

static inline void ferry_cache_lock(void) {
    pthread_mutex_lock(&ferry_cache_mutex);
}

static inline void ferry_cache_unlock(void) {
    pthread_mutex_unlock(&ferry_cache_mutex);
}

static inline void ferry_publish_size(ferry_pool *pool) {
    atomic_store_explicit(&pool->has_cache, pool->figures.cached_bytes + pool->leaving_bytes > 0,
                          memory_order_relaxed);
    ferry_trace_pool(pool->name, pool->figures.live_bytes, pool->figures.cached_bytes);
}

static inline ferry_block_counts *ferry_counts_of(const ferry_block *block) {
    return &block->pool->counts[ferry_magnitude_of(block->capacity)];
}

static inline void ferry_set_pending(ferry_block *block, bool is_pending) {
    ferry_counts_of(block)->pending += (size_t)is_pending - (size_t)block->is_pending;
    block->is_pending = is_pending;
}

/* For a busy block that is in no free list, and that no work uses any more. */
static inline void ferry_make_idle(ferry_block *block) {
    ferry_pool *pool = block->pool;
    ferry_reservation *reservation = block->reservation;
    ferry_block_seal(block);
    ferry_set_pending(block, false);
    ferry_free_list_add(&pool->idle, block, true);
    pool->guarded_idle += block->region.is_guarded;
    pool->workspaces_idle += block->is_workspace;
    reservation->number = reservation->number > block->number ? reservation->number : block->number;
    if (--reservation->busy_blocks == 0) {
        TAILQ_INSERT_TAIL(&pool->unused, reservation, by_age);
    }
}

/* Takes a pending or idle block out of its free list. It then counts as busy. */
static inline void ferry_claim(ferry_block *block) {
    ferry_pool *pool = block->pool;
    ferry_free_list_remove(block);
    if (block->is_pending) {
        ferry_set_pending(block, false);
        return;
    }
    pool->guarded_idle -= block->region.is_guarded;
    pool->workspaces_idle -= block->is_workspace;
    if (block->reservation->busy_blocks++ == 0) {
        TAILQ_REMOVE(&pool->unused, block->reservation, by_age);
    }
}

#endif
