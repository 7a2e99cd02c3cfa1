#include "memory/pool/cache.h"

#include "memory/pool/carve.h"
#include "memory/pool/release.h"
#include "memory/pool/sizing.h"

pthread_mutex_t ferry_cache_mutex = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
uint64_t ferry_cache_frees;

static void count_live(ferry_pool *pool, const ferry_block *block, size_t bytes) {
    ferry_pool_statistics *figures = &pool->figures;
    figures->live_bytes += block->capacity;
    figures->requested_bytes += bytes;
    figures->live_blocks++;
    ferry_block_counts *counts = ferry_counts_of(block);
    if (++counts->in_use > counts->most_in_use) {
        counts->most_in_use = counts->in_use;
    }
    ferry_excess_note_live(&pool->excess, figures->live_bytes);
    if (figures->peak_bytes < figures->live_bytes) {
        figures->peak_bytes = figures->live_bytes;
    }
    ferry_publish_size(pool);
}

static ferry_block *claimed(ferry_block *block) {
    if (block != NULL) {
        ferry_claim(block);
    }
    return block;
}

static ferry_block *match(ferry_free_list *free_list, const ferry_block_request *request) {
    return claimed(
        ferry_free_list_match(free_list, request->bytes, ferry_needs_whole_block(request)));
}

static ferry_block *carve(ferry_free_list *free_list, const ferry_block_request *request,
                          size_t capacity) {
    ferry_block *block = ferry_join_new_blocks(free_list) ? match(free_list, request) : NULL;
    return block != NULL || ferry_needs_whole_block(request)
               ? block
               : ferry_carve(request->pool, free_list, capacity);
}

/* Asking how far a queue has got may be a call of the driver. So the request's own queue, whose
 * blocks it can use anyway, is asked last. */
static ferry_block *search(ferry_queue_cache *own, const ferry_block_request *request,
                           size_t capacity) {
    ferry_free_list *idle = &request->pool->idle;
    ferry_block *block = own != NULL ? carve(&own->free_list, request, capacity) : NULL;
    block = block != NULL ? block : claimed(ferry_sweep_others(own, request));
    block = block != NULL ? block : carve(idle, request, capacity);
    if (block != NULL || own == NULL || !own->is_listed) {
        return block;
    }
    block = ferry_carve_across(request->pool, &own->free_list, capacity);
    if (block == NULL) {
        ferry_sweep(own);
        block = carve(idle, request, capacity);
    }
    return block;
}

ferry_block *ferry_cache_take(const ferry_block_request *request, bool rounds) {
    ferry_pool *pool = request->pool;
    const size_t bytes = request->bytes;
    ferry_cache_lock();
    ferry_queue_cache *own = ferry_queue_cache_of(request->queue);
    ferry_block *block = NULL;
    /* Memory that was cached before the budget was lowered does not get round it. */
    if (bytes > pool->figures.budget || pool->figures.live_bytes > pool->figures.budget - bytes) {
        (void)ferry_sweep_others(NULL, NULL);
    } else {
        block = own != NULL ? match(&own->free_list, request) : NULL;
        block = block != NULL ? block : match(&pool->idle, request);
        if (block == NULL) {
            block = search(own, request,
                           rounds ? ferry_rounded_capacity(bytes) : ferry_exact_capacity(bytes));
        }
    }
    if (block != NULL) {
        pool->figures.cached_bytes -= block->capacity;
        pool->figures.hits++;
        count_live(pool, block, bytes);
    }
    ferry_cache_unlock();
    return block;
}

size_t ferry_cache_reserve(ferry_pool *pool, size_t capacity, bool may_split) {
    ferry_cache_lock();
    ferry_release_for_budget(pool, capacity);
    size_t reserved = may_split ? ferry_reservation_capacity(pool, capacity) : capacity;
    if (!ferry_budget_holds(pool, reserved + pool->leaving_bytes)) {
        reserved = ferry_budget_holds(pool, capacity + pool->leaving_bytes) ? capacity : 0;
    }
    pool->arriving_bytes += reserved;
    pool->split_bytes += reserved > capacity ? reserved : 0;
    ferry_cache_unlock();
    return reserved;
}

void ferry_cache_add(const ferry_block_request *request, size_t reserved, size_t capacity,
                     ferry_block *block) {
    ferry_pool *pool = request->pool;
    ferry_cache_lock();
    pool->arriving_bytes -= reserved;
    if (block == NULL) {
        pool->split_bytes -= reserved > capacity ? reserved : 0;
    } else {
        if (block->after != NULL) {
            ferry_free_list_add(&pool->idle, block->after, true);
            pool->figures.cached_bytes += reserved - capacity;
        }
        count_live(pool, block, request->bytes);
        pool->figures.misses++;
        ferry_note_miss(pool, request->bytes, capacity, reserved);
    }
    ferry_cache_unlock();
}

void ferry_cache_expect(ferry_block *block) {
    ferry_cache_lock();
    ferry_counts_of(block)->in_use -= !block->is_pending;
    ferry_set_pending(block, true);
    ferry_cache_unlock();
}

ferry_block_counts ferry_cache_counts(const ferry_pool *pool, size_t capacity) {
    ferry_cache_lock();
    ferry_block_counts counts = pool->counts[ferry_magnitude_of(capacity)];
    ferry_cache_unlock();
    return counts;
}

bool ferry_cache_put(ferry_block *block, ferry_queue *queue) {
    ferry_pool *pool = block->pool;
    block->position = queue != NULL ? ferry_queue_mark(queue) : 0;
    ferry_cache_lock();
    block->number = ++ferry_cache_frees;
    pool->figures.live_bytes -= block->capacity;
    pool->figures.requested_bytes -= block->region.bytes;
    pool->figures.live_blocks--;
    ferry_counts_of(block)->in_use -= !block->is_pending;
    ferry_counts_of(block)->last_freed = block->capacity;
    pool->figures.cached_bytes += block->capacity;
    ferry_publish_size(pool);
    ferry_queue_cache *own = ferry_queue_cache_of(queue);
    if (own != NULL) {
        ferry_queue_cache_add(own, block);
    } else {
        ferry_make_idle(block);
    }
    bool over = ferry_note_cached(pool);
    ferry_cache_unlock();
    return over;
}

uint64_t ferry_cache_last_free(void) {
    ferry_cache_lock();
    uint64_t last = ferry_cache_frees;
    ferry_cache_unlock();
    return last;
}
