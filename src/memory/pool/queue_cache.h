/* The blocks that a queue has freed and has not been seen to pass. Only that queue can reuse them.
 * The pools' lock is held, unless a call says otherwise. */
#ifndef FERRY_MEMORY_POOL_QUEUE_CACHE_H
#define FERRY_MEMORY_POOL_QUEUE_CACHE_H

#include "memory/pool/pool.h"
#include "memory/pool/state.h"
#include "queue/queue.h"

typedef struct ferry_queue_cache {
    ferry_attachment base;
    ferry_queue *queue;
    bool is_listed;
    TAILQ_ENTRY(ferry_queue_cache) others;
    ferry_free_list free_list;
} ferry_queue_cache;

/* Gives `queue` its cache, which a free needs. It takes the lock itself. */
ferry_status ferry_cache_prepare(const char *call, ferry_queue *queue);

/* NULL if it has never freed, or has been destroyed. */
static inline ferry_queue_cache *ferry_queue_cache_of(ferry_queue *queue) {
    ferry_attachment *attachment = queue != NULL ? ferry_queue_attachments(queue)->cache : NULL;
    return (ferry_queue_cache *)attachment;
}

void ferry_queue_cache_add(ferry_queue_cache *own, ferry_block *block);

/* Each makes idle what the queues have passed. */
void ferry_sweep(ferry_queue_cache *own);
void ferry_sweep_all(void);

/* It leaves out `own`, which may be NULL, and tries only a few of the queues that are still busy:
 * others have their turn at the next call. If `wanted` is given, it stops at an idle block that
 * matches, and returns that. */
ferry_block *ferry_sweep_others(const ferry_queue_cache *own, const ferry_block_request *wanted);

/* Whether any of a pool's frees up to `last_free` is still under way. It takes the lock itself. */
bool ferry_cache_has_pending(const ferry_pool *pool, uint64_t last_free);

#endif
