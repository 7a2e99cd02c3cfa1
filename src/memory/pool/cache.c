#include "memory/pool/cache.h"

#include "device/device.h"
#include "queue/queue.h"
#include "trace/trace.h"

#include <pthread.h>
#include <stddef.h>
#include <stdlib.h>

enum { most_guarded_idle = 1024, most_busy_queue_caches_tried = 8 };

typedef struct queue_cache {
    ferry_attachment base;
    ferry_queue *queue;
    bool is_listed;
    TAILQ_ENTRY(queue_cache) others;
    ferry_free_list free_list;
} queue_cache;

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static pthread_cond_t block_has_left = PTHREAD_COND_INITIALIZER;
/* Those that may hold a block, the one that has gone longest without a sweep first. */
static TAILQ_HEAD(, queue_cache) queue_caches = TAILQ_HEAD_INITIALIZER(queue_caches);
static size_t listed_queue_caches;
static uint64_t frees;

void ferry_cache_lock(void) {
    pthread_mutex_lock(&lock);
}

void ferry_cache_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static ferry_block_counts *counts_of(const ferry_block *block) {
    return &block->pool->counts[ferry_magnitude_of(block->capacity)];
}

static void set_pending(ferry_block *block, bool is_pending) {
    counts_of(block)->pending += (size_t)is_pending - (size_t)block->is_pending;
    block->is_pending = is_pending;
}

static void make_idle(ferry_block *block) {
    ferry_block_seal(block);
    set_pending(block, false);
    ferry_free_list_add(&block->pool->idle, block, true);
    block->pool->guarded_idle += block->region.is_guarded;
    block->pool->workspaces_idle += block->is_workspace;
}

static void set_listed(queue_cache *own, bool is_listed) {
    if (is_listed && !own->is_listed) {
        TAILQ_INSERT_TAIL(&queue_caches, own, others);
        listed_queue_caches++;
    } else if (!is_listed && own->is_listed) {
        TAILQ_REMOVE(&queue_caches, own, others);
        listed_queue_caches--;
    }
    own->is_listed = is_listed;
}

/* Makes idle what its queue has passed. The lock is held. */
static void sweep(queue_cache *from, bool all) {
    for (ferry_block *block = TAILQ_FIRST(&from->free_list.by_age);
         block != NULL && (all || ferry_queue_has_passed(from->queue, block->position));
         block = TAILQ_FIRST(&from->free_list.by_age)) {
        ferry_free_list_remove(&from->free_list, block);
        make_idle(block);
    }
    set_listed(from, false);
    set_listed(from, !TAILQ_EMPTY(&from->free_list.by_age));
}

static void sweep_all(void) {
    for (size_t left = listed_queue_caches; left > 0; left--) {
        sweep(TAILQ_FIRST(&queue_caches), false);
    }
}

static void destroy_queue_cache(ferry_attachment *attachment) {
    queue_cache *own = (queue_cache *)attachment;
    pthread_mutex_lock(&lock);
    sweep(own, true);
    ferry_queue_attachments(own->queue)->cache = NULL;
    pthread_mutex_unlock(&lock);
    free(own);
}

ferry_status ferry_cache_prepare(const char *call, ferry_queue *queue) {
    if (ferry_queue_attachments(queue)->cache != NULL) {
        return FERRY_OK;
    }
    pthread_mutex_lock(&lock);
    queue_cache *made =
        ferry_queue_attachments(queue)->cache == NULL ? calloc(1, sizeof *made) : NULL;
    if (made != NULL) {
        made->base.destroy = destroy_queue_cache;
        made->queue = queue;
        TAILQ_INIT(&made->free_list.by_age);
        ferry_queue_attachments(queue)->cache = &made->base;
    }
    pthread_mutex_unlock(&lock);
    return ferry_queue_attachments(queue)->cache != NULL ? FERRY_OK : ferry_fail_host_memory(call);
}

/* NULL if it has never freed, or has been destroyed. The lock is held. */
static queue_cache *queue_cache_of(ferry_queue *queue) {
    ferry_attachment *attachment = queue != NULL ? ferry_queue_attachments(queue)->cache : NULL;
    return (queue_cache *)attachment;
}

static void publish_size(ferry_pool *pool) {
    atomic_store_explicit(&pool->has_cache, pool->figures.cached_bytes + pool->leaving_bytes > 0,
                          memory_order_relaxed);
    ferry_trace_pool(pool->name, pool->figures.live_bytes, pool->figures.cached_bytes);
}

static void count_live(ferry_pool *pool, const ferry_block *block, size_t bytes) {
    ferry_pool_statistics *figures = &pool->figures;
    figures->live_bytes += block->capacity;
    figures->requested_bytes += bytes;
    figures->live_blocks++;
    ferry_block_counts *counts = counts_of(block);
    if (++counts->in_use > counts->most_in_use) {
        counts->most_in_use = counts->in_use;
    }
    ferry_excess_note_live(&pool->excess, figures->live_bytes);
    if (figures->peak_bytes < figures->live_bytes) {
        figures->peak_bytes = figures->live_bytes;
    }
    publish_size(pool);
}

/* It tries only a few of the queues that are still busy, and others at the next call. */
static ferry_block *take_idle(ferry_pool *pool, size_t bytes) {
    ferry_block *block = ferry_free_list_take(&pool->idle, bytes);
    for (size_t left = listed_queue_caches, busy = 0;
         block == NULL && left > 0 && busy < most_busy_queue_caches_tried; left--) {
        queue_cache *next = TAILQ_FIRST(&queue_caches);
        sweep(next, false);
        busy += next->is_listed;
        block = ferry_free_list_take(&pool->idle, bytes);
    }
    pool->workspaces_idle -= block != NULL && block->is_workspace;
    return block;
}

ferry_block *ferry_cache_take(ferry_pool *pool, ferry_queue *queue, size_t bytes) {
    pthread_mutex_lock(&lock);
    queue_cache *own = queue_cache_of(queue);
    ferry_block *block = own != NULL ? ferry_free_list_take(&own->free_list, bytes) : NULL;
    if (block != NULL) {
        set_pending(block, false);
    } else {
        block = take_idle(pool, bytes);
    }
    if (block != NULL) {
        pool->figures.cached_bytes -= block->capacity;
        pool->figures.hits++;
        count_live(pool, block, bytes);
    }
    pthread_mutex_unlock(&lock);
    return block;
}

/* Whether the budget holds `extra` more bytes, once those that are leaving have gone. */
static bool has_room(const ferry_pool *pool, size_t extra) {
    const ferry_pool_statistics *figures = &pool->figures;
    size_t held = figures->live_bytes + figures->cached_bytes + pool->arriving_bytes;
    return held <= figures->budget && extra <= figures->budget - held;
}

/* A cache passes its limit only while a timer will bring it back. */
static bool is_over_limit(const ferry_pool *pool) {
    size_t cached = pool->figures.cached_bytes;
    size_t limit = pool->figures.cache_limit;
    return cached > limit && (pool->limit_is_strict || !pool->is_timed ||
                              cached - limit > ferry_excess_allowed(&pool->excess));
}

static bool is_over(const ferry_pool *pool, size_t keep_bytes, size_t extra) {
    return pool->figures.cached_bytes > keep_bytes || is_over_limit(pool) ||
           !has_room(pool, extra) || pool->guarded_idle > most_guarded_idle;
}

/* Takes an idle block out of the accounts, for release() to free. */
static void withdraw(ferry_pool *pool, ferry_block *block) {
    ferry_free_list_remove(&pool->idle, block);
    pool->figures.cached_bytes -= block->capacity;
    pool->guarded_idle -= block->region.is_guarded;
    pool->workspaces_idle -= block->is_workspace;
    pool->leaving_bytes += block->capacity;
}

/* The lock is held, except while the block is freed. */
static void release(ferry_pool *pool, ferry_block *block) {
    size_t capacity = block->capacity;
    pthread_mutex_unlock(&lock);
    ferry_block_destroy(block);
    pthread_mutex_lock(&lock);
    pool->leaving_bytes -= capacity;
    publish_size(pool);
    pthread_cond_broadcast(&block_has_left);
}

/* Returns whether it freed any. The lock is held, except while a block is freed. */
static bool evict(ferry_pool *pool, size_t keep_bytes, size_t extra) {
    if (!is_over(pool, keep_bytes, extra)) {
        return false;
    }
    bool freed = false;
    sweep_all();
    /* Other threads may go on adding blocks. */
    const uint64_t last = frees;
    for (ferry_block *oldest = TAILQ_FIRST(&pool->idle.by_age);
         oldest != NULL && oldest->number <= last && is_over(pool, keep_bytes, extra);
         oldest = TAILQ_FIRST(&pool->idle.by_age)) {
        if (is_over_limit(pool)) {
            ferry_excess_note_release(&pool->excess, oldest->capacity);
        }
        withdraw(pool, oldest);
        release(pool, oldest);
        freed = true;
    }
    return freed;
}

/* Whether the cache holds what it keeps only for as long as it is reused. */
static bool has_excess(const ferry_pool *pool) {
    return pool->workspaces_idle > 0 ||
           (!pool->limit_is_strict && pool->figures.cached_bytes > pool->figures.cache_limit);
}

static void expire(ferry_timer *timer);

static void time_excess(ferry_pool *pool) {
    if (!pool->is_timed && has_excess(pool)) {
        pool->timer.expire = expire;
        pool->stale_through = frees;
        pool->is_timed = ferry_timer_start(&pool->timer);
    }
}

static void expire(ferry_timer *timer) {
    ferry_pool *pool = (ferry_pool *)((char *)timer - offsetof(ferry_pool, timer));
    pthread_mutex_lock(&lock);
    sweep_all();
    ferry_block *stale = NULL;
    for (ferry_block *block = TAILQ_FIRST(&pool->idle.by_age), *next = NULL;
         block != NULL && has_excess(pool); block = next) {
        next = TAILQ_NEXT(block, by_age);
        if (block->number <= pool->stale_through &&
            (block->is_workspace || pool->figures.cached_bytes > pool->figures.cache_limit)) {
            withdraw(pool, block);
            block->older = stale;
            stale = block;
        }
    }
    if (stale != NULL && pool->figures.cached_bytes <= pool->figures.cache_limit) {
        pool->excess = (ferry_excess){.peak_bytes = pool->figures.live_bytes};
    }
    pool->is_timed = false;
    time_excess(pool);
    while (stale != NULL) {
        ferry_block *next = stale->older;
        release(pool, stale);
        stale = next;
    }
    pthread_mutex_unlock(&lock);
}

bool ferry_cache_trim(ferry_pool *pool, size_t keep_bytes) {
    pthread_mutex_lock(&lock);
    bool freed = evict(pool, keep_bytes, 0);
    pthread_mutex_unlock(&lock);
    return freed;
}

bool ferry_cache_reserve(ferry_pool *pool, size_t capacity) {
    pthread_mutex_lock(&lock);
    /* It refuses only when the pool has nothing more to give, whatever others do meanwhile. */
    while (capacity <= pool->figures.budget && !has_room(pool, capacity + pool->leaving_bytes)) {
        if (has_room(pool, capacity)) {
            pthread_cond_wait(&block_has_left, &lock);
        } else if (!evict(pool, SIZE_MAX, capacity)) {
            break;
        }
    }
    bool fits = has_room(pool, capacity + pool->leaving_bytes);
    pool->arriving_bytes += fits ? capacity : 0;
    pthread_mutex_unlock(&lock);
    return fits;
}

void ferry_cache_add(ferry_pool *pool, size_t capacity, ferry_block *block, size_t bytes) {
    pthread_mutex_lock(&lock);
    pool->arriving_bytes -= capacity;
    if (block != NULL) {
        block->pool = pool;
        pool->figures.misses++;
        ferry_excess_note_miss(&pool->excess, capacity);
        count_live(pool, block, bytes);
    }
    pthread_mutex_unlock(&lock);
}

void ferry_cache_expect(ferry_block *block) {
    pthread_mutex_lock(&lock);
    counts_of(block)->in_use -= !block->is_pending;
    set_pending(block, true);
    pthread_mutex_unlock(&lock);
}

ferry_block_counts ferry_cache_counts(const ferry_pool *pool, size_t capacity) {
    pthread_mutex_lock(&lock);
    ferry_block_counts counts = pool->counts[ferry_magnitude_of(capacity)];
    pthread_mutex_unlock(&lock);
    return counts;
}

bool ferry_cache_put(ferry_block *block, ferry_queue *queue) {
    ferry_pool *pool = block->pool;
    block->position = queue != NULL ? ferry_queue_mark(queue) : 0;
    pthread_mutex_lock(&lock);
    block->number = ++frees;
    pool->figures.live_bytes -= block->capacity;
    pool->figures.requested_bytes -= block->region.bytes;
    pool->figures.live_blocks--;
    counts_of(block)->in_use -= !block->is_pending;
    pool->figures.cached_bytes += block->capacity;
    publish_size(pool);
    queue_cache *own = queue_cache_of(queue);
    if (own != NULL) {
        /* The host writes pinned memory at once, and not in any queue's order. */
        ferry_free_list_add(&own->free_list, block,
                            !pool->pinned && pool->source == ferry_queue_device(queue));
        set_pending(block, true);
        set_listed(own, true);
    } else {
        make_idle(block);
    }
    time_excess(pool);
    bool over = is_over(pool, SIZE_MAX, 0);
    pthread_mutex_unlock(&lock);
    return over;
}

uint64_t ferry_cache_last_free(void) {
    pthread_mutex_lock(&lock);
    uint64_t last = frees;
    pthread_mutex_unlock(&lock);
    return last;
}

static bool holds_pending(const queue_cache *own, const ferry_pool *pool, uint64_t last_free) {
    const ferry_block *block = TAILQ_FIRST(&own->free_list.by_age);
    while (block != NULL && block->number <= last_free && block->pool != pool) {
        block = TAILQ_NEXT(block, by_age);
    }
    return block != NULL && block->number <= last_free;
}

bool ferry_cache_has_pending(const ferry_pool *pool, uint64_t last_free) {
    pthread_mutex_lock(&lock);
    bool pending = pool->leaving_bytes > 0;
    sweep_all();
    for (queue_cache *each = TAILQ_FIRST(&queue_caches); !pending && each != NULL;
         each = TAILQ_NEXT(each, others)) {
        pending = holds_pending(each, pool, last_free);
    }
    pthread_mutex_unlock(&lock);
    return pending;
}
