/* Cached blocks, listed by age and by size. A free list starts as zeros with `by_age`
 * initialised. */
#ifndef FERRY_MEMORY_POOL_FREE_LIST_H
#define FERRY_MEMORY_POOL_FREE_LIST_H

#include "memory/pool/block.h"

/* Each queue that frees has a free list, so the hundreds of size classes share a few buckets. */
enum { ferry_free_list_buckets = 32 };

typedef struct ferry_free_list {
    TAILQ_HEAD(, ferry_block) by_age; /* the oldest first */
    ferry_block *by_size[ferry_free_list_buckets];
} ferry_free_list;

/* ferry_free_list_take() does not find a block that is guarded, or not `on_offer`. */
void ferry_free_list_add(ferry_free_list *free_list, ferry_block *block, bool on_offer);
void ferry_free_list_remove(ferry_free_list *free_list, ferry_block *block);

/* Removes a block that holds `bytes` and wastes no more than an eighth, or rounding would. Returns
 * NULL if there is none. */
ferry_block *ferry_free_list_take(ferry_free_list *free_list, size_t bytes);

#endif
