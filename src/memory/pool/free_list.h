/* Cached blocks, listed by age and by size. A free list starts as zeros with `by_age`
 * initialised. */
#ifndef FERRY_MEMORY_POOL_FREE_LIST_H
#define FERRY_MEMORY_POOL_FREE_LIST_H

#include "memory/pool/block.h"

/* A part is a block that shares its reservation. */
typedef enum ferry_block_kind {
    ferry_whole_block,
    ferry_small_part,
    ferry_large_part,
    ferry_block_kinds
} ferry_block_kind;

/* Each queue that frees has a free list, so the hundreds of size classes share a few buckets. */
enum { ferry_free_list_buckets = 32, ferry_size_classes = 512 };

typedef struct ferry_free_list {
    TAILQ_HEAD(ferry_blocks_by_age, ferry_block) by_age; /* the oldest first */
    ferry_block *by_size[ferry_free_list_buckets];
    /* A bit for each class that may have a block. A search clears those that have none. */
    uint64_t stocked[ferry_block_kinds][ferry_size_classes / 64];
} ferry_free_list;

static inline ferry_block_kind ferry_part_for(size_t capacity) {
    return ferry_is_small(capacity) ? ferry_small_part : ferry_large_part;
}

/* Adds the newest block. No search finds one that is guarded, or not `on_offer`. */
void ferry_free_list_add(ferry_free_list *free_list, ferry_block *block, bool on_offer);
/* Adds what has been split from a block on offer, with that block's age. */
void ferry_free_list_add_rest(ferry_block *block, ferry_block *rest);
void ferry_free_list_remove(ferry_block *block);

/* For a block on offer whose size changes. It keeps its age. */
void ferry_free_list_withhold(ferry_block *block);
void ferry_free_list_offer(ferry_block *block);

/* The largest capacity that is used for `bytes` as it is: it wastes no more than an eighth, or
 * rounding would. */
size_t ferry_largest_match(size_t bytes);

/* A block that holds `bytes` and is at most that large, or NULL. */
ferry_block *ferry_free_list_match(ferry_free_list *free_list, size_t bytes, bool wholes_only);

/* A block whose capacity is from `least` to `most`, of the smallest class that has one, or NULL. */
ferry_block *ferry_free_list_fit(ferry_free_list *free_list, ferry_block_kind kind, size_t least,
                                 size_t most);

#endif
