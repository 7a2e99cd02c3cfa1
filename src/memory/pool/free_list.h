/* Cached blocks, listed by age and by size. A rack starts as zeros with `by_age` initialised. */
#ifndef FERRY_MEMORY_POOL_FREE_LIST_H
#define FERRY_MEMORY_POOL_FREE_LIST_H

#include "memory/pool/block.h"

/* Each queue that frees has a rack, so the hundreds of size classes share a few buckets. */
enum { ferry_rack_buckets = 32 };

typedef struct ferry_rack {
    TAILQ_HEAD(, ferry_block) by_age; /* the oldest first */
    ferry_block *by_size[ferry_rack_buckets];
} ferry_rack;

/* ferry_rack_take() does not find a block that is guarded, or not `on_offer`. */
void ferry_rack_add(ferry_rack *rack, ferry_block *block, bool on_offer);
void ferry_rack_remove(ferry_rack *rack, ferry_block *block);

/* Removes a block that holds `bytes` and wastes no more than an eighth, or rounding would. Returns
 * NULL if there is none. */
ferry_block *ferry_rack_take(ferry_rack *rack, size_t bytes);

#endif
