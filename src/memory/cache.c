#include "memory/cache.h"

#include "device/device.h"
#include "queue/queue.h"

#include <stdlib.h>

enum { most_guarded_idle = 1024 };

typedef struct shelf {
    ferry_attachment base;
    ferry_queue *queue;
    LIST_ENTRY(shelf) others;
    ferry_rack rack;
} shelf;

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static pthread_cond_t block_has_left = PTHREAD_COND_INITIALIZER;
static LIST_HEAD(, shelf) shelves;
static uint64_t frees;

void ferry_cache_lock(void) {
    pthread_mutex_lock(&lock);
}

void ferry_cache_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static void make_idle(ferry_block *block) {
    ferry_block_seal(block);
    ferry_rack_add(&block->pool->idle, block, true);
    block->pool->guarded_idle += block->region.is_guarded;
}

/* Makes idle what its queue has passed. The lock is held. */
static void sweep(shelf *from, bool all) {
    for (ferry_block *block = TAILQ_FIRST(&from->rack.by_age);
         block != NULL && (all || ferry_queue_has_passed(from->queue, block->position));
         block = TAILQ_FIRST(&from->rack.by_age)) {
        ferry_rack_remove(&from->rack, block);
        make_idle(block);
    }
}

static void destroy_shelf(ferry_attachment *attachment) {
    shelf *own = (shelf *)attachment;
    pthread_mutex_lock(&lock);
    sweep(own, true);
    LIST_REMOVE(own, others);
    own->queue->shelf = NULL;
    pthread_mutex_unlock(&lock);
    free(own);
}

ferry_status ferry_cache_prepare(const char *call, ferry_queue *queue) {
    if (queue->shelf != NULL) {
        return FERRY_OK;
    }
    pthread_mutex_lock(&lock);
    shelf *made = queue->shelf == NULL ? calloc(1, sizeof *made) : NULL;
    if (made != NULL) {
        made->base.destroy = destroy_shelf;
        made->queue = queue;
        TAILQ_INIT(&made->rack.by_age);
        LIST_INSERT_HEAD(&shelves, made, others);
        queue->shelf = &made->base;
    }
    pthread_mutex_unlock(&lock);
    return queue->shelf != NULL ? FERRY_OK : ferry_fail_host_memory(call);
}

/* NULL if it has never freed, or has been destroyed. The lock is held. */
static shelf *shelf_of(const ferry_queue *queue) {
    ferry_attachment *attachment = queue != NULL ? queue->shelf : NULL;
    return (shelf *)attachment;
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
    if (figures->peak_bytes < figures->live_bytes) {
        figures->peak_bytes = figures->live_bytes;
    }
    publish_size(pool);
}

ferry_block *ferry_cache_take(ferry_pool *pool, ferry_queue *queue, size_t bytes) {
    pthread_mutex_lock(&lock);
    shelf *own = shelf_of(queue);
    ferry_block *block = own != NULL ? ferry_rack_take(&own->rack, bytes) : NULL;
    if (block == NULL) {
        block = ferry_rack_take(&pool->idle, bytes);
    }
    for (shelf *each = LIST_FIRST(&shelves); block == NULL && each != NULL;
         each = LIST_NEXT(each, others)) {
        if (!TAILQ_EMPTY(&each->rack.by_age)) {
            sweep(each, false);
            block = ferry_rack_take(&pool->idle, bytes);
        }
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

static bool is_over(const ferry_pool *pool, size_t keep_bytes, size_t extra) {
    size_t cached = pool->figures.cached_bytes;
    return cached > keep_bytes || cached > pool->figures.cache_limit || !has_room(pool, extra) ||
           pool->guarded_idle > most_guarded_idle;
}

/* Returns whether it freed any. The lock is held, except while a block is freed. */
static bool evict(ferry_pool *pool, size_t keep_bytes, size_t extra) {
    if (!is_over(pool, keep_bytes, extra)) {
        return false;
    }
    bool freed = false;
    shelf *each = NULL;
    LIST_FOREACH(each, &shelves, others) {
        sweep(each, false);
    }
    /* Other threads may go on adding blocks. */
    const uint64_t last = frees;
    for (ferry_block *oldest = TAILQ_FIRST(&pool->idle.by_age);
         oldest != NULL && oldest->number <= last && is_over(pool, keep_bytes, extra);
         oldest = TAILQ_FIRST(&pool->idle.by_age)) {
        size_t capacity = oldest->capacity;
        ferry_rack_remove(&pool->idle, oldest);
        pool->figures.cached_bytes -= capacity;
        pool->guarded_idle -= oldest->region.is_guarded;
        pool->leaving_bytes += capacity;
        publish_size(pool);
        pthread_mutex_unlock(&lock);
        ferry_block_destroy(oldest);
        pthread_mutex_lock(&lock);
        pool->leaving_bytes -= capacity;
        publish_size(pool);
        pthread_cond_broadcast(&block_has_left);
        freed = true;
    }
    return freed;
}

bool ferry_cache_trim(ferry_pool *pool, size_t keep_bytes) {
    pthread_mutex_lock(&lock);
    bool freed = evict(pool, keep_bytes, 0);
    pthread_mutex_unlock(&lock);
    return freed;
}

bool ferry_cache_reserve(ferry_pool *pool, size_t capacity) {
    pthread_mutex_lock(&lock);
    /* It refuses only on books that have nothing more to give, whatever others do meanwhile. */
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

void ferry_cache_admit(ferry_pool *pool, size_t capacity, ferry_block *block, size_t bytes) {
    pthread_mutex_lock(&lock);
    pool->arriving_bytes -= capacity;
    if (block != NULL) {
        block->pool = pool;
        pool->figures.misses++;
        count_live(pool, block, bytes);
    }
    pthread_mutex_unlock(&lock);
}

bool ferry_cache_put(ferry_block *block, ferry_queue *queue) {
    ferry_pool *pool = block->pool;
    block->position = queue != NULL ? ferry_queue_mark(queue) : 0;
    pthread_mutex_lock(&lock);
    block->number = ++frees;
    pool->figures.live_bytes -= block->capacity;
    pool->figures.requested_bytes -= block->region.bytes;
    pool->figures.live_blocks--;
    pool->figures.cached_bytes += block->capacity;
    publish_size(pool);
    shelf *own = shelf_of(queue);
    if (own != NULL) {
        /* The host writes pinned memory at once, and not in any queue's order. */
        ferry_rack_add(&own->rack, block, !pool->pinned && pool->source == queue->device);
    } else {
        make_idle(block);
    }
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

static bool holds_pending(const shelf *own, const ferry_pool *pool, uint64_t last_free) {
    const ferry_block *block = TAILQ_FIRST(&own->rack.by_age);
    while (block != NULL && block->number <= last_free && block->pool != pool) {
        block = TAILQ_NEXT(block, by_age);
    }
    return block != NULL && block->number <= last_free;
}

bool ferry_cache_has_pending(const ferry_pool *pool, uint64_t last_free) {
    pthread_mutex_lock(&lock);
    bool pending = pool->leaving_bytes > 0;
    for (shelf *each = LIST_FIRST(&shelves); !pending && each != NULL;
         each = LIST_NEXT(each, others)) {
        sweep(each, false);
        pending = holds_pending(each, pool, last_free);
    }
    pthread_mutex_unlock(&lock);
    return pending;
}
