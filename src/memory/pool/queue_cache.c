#include "memory/pool/queue_cache.h"

#include <stdlib.h>

enum { most_busy_queue_caches_tried = 8 };

/* Those that may hold a block, the one that has gone longest without a sweep first. */
static TAILQ_HEAD(, ferry_queue_cache) queue_caches = TAILQ_HEAD_INITIALIZER(queue_caches);
static size_t listed_queue_caches;

static void set_listed(ferry_queue_cache *own, bool is_listed) {
    if (is_listed && !own->is_listed) {
        TAILQ_INSERT_TAIL(&queue_caches, own, others);
        listed_queue_caches++;
    } else if (!is_listed && own->is_listed) {
        TAILQ_REMOVE(&queue_caches, own, others);
        listed_queue_caches--;
    }
    own->is_listed = is_listed;
}

void ferry_queue_cache_add(ferry_queue_cache *own, ferry_block *block) {
    /* The host writes pinned memory at once, and not in any queue's order. */
    ferry_free_list_add(&own->free_list, block,
                        !block->pool->pinned &&
                            block->pool->source == ferry_queue_device(own->queue));
    ferry_set_pending(block, true);
    set_listed(own, true);
}

static void sweep(ferry_queue_cache *from, bool all) {
    for (ferry_block *block = TAILQ_FIRST(&from->free_list.by_age);
         block != NULL && (all || ferry_queue_has_passed(from->queue, block->position));
         block = TAILQ_FIRST(&from->free_list.by_age)) {
        ferry_free_list_remove(block);
        ferry_make_idle(block);
    }
    set_listed(from, false);
    set_listed(from, !TAILQ_EMPTY(&from->free_list.by_age));
}

void ferry_sweep(ferry_queue_cache *own) {
    sweep(own, false);
}

void ferry_sweep_all(void) {
    for (size_t left = listed_queue_caches; left > 0; left--) {
        sweep(TAILQ_FIRST(&queue_caches), false);
    }
}

ferry_block *ferry_sweep_others(const ferry_queue_cache *own, const ferry_block_request *wanted) {
    ferry_block *block = NULL;
    for (size_t left = listed_queue_caches, busy = 0;
         block == NULL && left > 0 && busy < most_busy_queue_caches_tried; left--) {
        ferry_queue_cache *next = TAILQ_FIRST(&queue_caches);
        if (next == own) {
            set_listed(next, false);
            set_listed(next, true);
            continue;
        }
        sweep(next, false);
        busy += next->is_listed;
        block = wanted != NULL ? ferry_free_list_match(&wanted->pool->idle, wanted->bytes,
                                                       ferry_needs_whole_block(wanted))
                               : NULL;
    }
    return block;
}

static void destroy_queue_cache(ferry_attachment *attachment) {
    ferry_queue_cache *own = (ferry_queue_cache *)attachment;
    ferry_cache_lock();
    sweep(own, true);
    ferry_queue_attachments(own->queue)->cache = NULL;
    ferry_cache_unlock();
    free(own);
}

ferry_status ferry_cache_prepare(const char *call, ferry_queue *queue) {
    if (ferry_queue_attachments(queue)->cache != NULL) {
        return FERRY_OK;
    }
    ferry_cache_lock();
    ferry_queue_cache *made =
        ferry_queue_attachments(queue)->cache == NULL ? calloc(1, sizeof *made) : NULL;
    if (made != NULL) {
        made->base.destroy = destroy_queue_cache;
        made->queue = queue;
        TAILQ_INIT(&made->free_list.by_age);
        ferry_queue_attachments(queue)->cache = &made->base;
    }
    ferry_cache_unlock();
    return ferry_queue_attachments(queue)->cache != NULL ? FERRY_OK : ferry_fail_host_memory(call);
}

static bool holds_pending(const ferry_queue_cache *own, const ferry_pool *pool,
                          uint64_t last_free) {
    const ferry_block *block = TAILQ_FIRST(&own->free_list.by_age);
    while (block != NULL && block->number <= last_free && block->pool != pool) {
        block = TAILQ_NEXT(block, by_age);
    }
    return block != NULL && block->number <= last_free;
}

bool ferry_cache_has_pending(const ferry_pool *pool, uint64_t last_free) {
    ferry_cache_lock();
    bool pending = pool->leaving_bytes > 0;
    ferry_sweep_all();
    for (ferry_queue_cache *each = TAILQ_FIRST(&queue_caches); !pending && each != NULL;
         each = TAILQ_NEXT(each, others)) {
        pending = holds_pending(each, pool, last_free);
    }
    ferry_cache_unlock();
    return pending;
}
