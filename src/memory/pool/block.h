/* A block: one piece of memory from the system, which a pool hands out again and again. */
#ifndef FERRY_MEMORY_POOL_BLOCK_H
#define FERRY_MEMORY_POOL_BLOCK_H

#include "memory/registry/registry.h"

#include <ferry/pool.h>
#include <sys/queue.h>

enum { ferry_alignment = 256 };

typedef struct ferry_block {
    ferry_region region; /* it is in the registry for as long as the block lives */
    ferry_pool *pool;
    size_t capacity;
    bool is_pending;   /* it has been freed on a queue that has not been seen to pass the free */
    bool is_workspace; /* its last user was a workspace, whose counters are still valid */

    /* While it is cached. */
    uint64_t number;     /* counts the frees of all pools */
    uint64_t position;   /* of the queue that freed it, just after the free */
    bool is_on_offer;    /* it is listed by size */
    uint16_t size_class; /* 0 until it first is */
    TAILQ_ENTRY(ferry_block) by_age;
    struct ferry_block *newer, *older; /* in its class */
    struct ferry_block *next_class;    /* of the newest: that of another class in its bucket */
} ferry_block;

/* The least capacity that holds `bytes`, and the one that is likeliest to be reused. */
size_t ferry_exact_capacity(size_t bytes);
size_t ferry_rounded_capacity(size_t bytes);

/* The exponent of the greatest power of two within a capacity. */
static inline size_t ferry_magnitude_of(size_t capacity) {
    return (size_t)(63 - __builtin_clzll(capacity));
}

/* Returns NULL if memory has run out, with the back end's reason if it gave one. Pinned memory
 * comes from `device`, if that is a GPU. The capacity of a guarded block includes both guards. */
ferry_block *ferry_block_create(ferry_device *device, size_t capacity, bool pinned, bool is_guarded,
                                const char **reason);
void ferry_block_destroy(ferry_block *block);

/* Makes the block an allocation of `bytes`. */
void ferry_block_open(ferry_block *block, size_t bytes, ferry_origin origin);

/* Tells a sanitizer that no work uses the block any more. */
void ferry_block_seal(const ferry_block *block);

#endif
