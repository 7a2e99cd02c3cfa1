/* A reservation is one allocation from the back end. It is divided into blocks, which a pool hands
 * out. A block that has no neighbour is whole. */
#ifndef FERRY_MEMORY_POOL_BLOCK_H
#define FERRY_MEMORY_POOL_BLOCK_H

#include "memory/registry/registry.h"

#include <ferry/pool.h>
#include <sys/queue.h>

enum {
    ferry_alignment = 256,
    /* Between neighbours, so that a pointer to the end of one is never taken for the next. The
     * registry counts it with the block before it. */
    ferry_block_gap = ferry_alignment
};

typedef struct ferry_reservation {
    void *memory; /* from the back end */
    size_t memory_bytes;
    char *end; /* of the last block */
    size_t capacity;
    struct ferry_block *first;
    bool is_for_small;  /* while it is split: see ferry_is_small() */
    size_t busy_blocks; /* live or pending; with none, it is unused */

    /* While it is unused. */
    uint64_t number; /* of its latest free */
    TAILQ_ENTRY(ferry_reservation) by_age;
} ferry_reservation;

typedef struct ferry_block {
    ferry_region region; /* it is in the registry for as long as the block lives */
    ferry_pool *pool;
    size_t capacity;
    bool is_pending;   /* it has been freed on a queue that has not been seen to pass the free */
    bool is_workspace; /* its last user was a workspace, whose counters are still valid */

    /* While it is cached. */
    bool is_on_offer;                  /* it is listed by size */
    bool is_joined;                    /* with the neighbours that were in its list */
    uint16_t size_class;               /* 0 until it is first listed at this capacity */
    struct ferry_free_list *free_list; /* NULL while it is live */
    uint64_t number;                   /* counts the frees of all pools */
    uint64_t position;                 /* of the queue that freed it, just after the free */
    TAILQ_ENTRY(ferry_block) by_age;
    struct ferry_block *newer, *older; /* in its class */
    struct ferry_block *next_class;    /* of the newest: that of another class in its bucket */

    /* These come last, since a queue that reuses its own block reads none of them. */
    ferry_reservation *reservation;
    struct ferry_block *before, *after; /* its neighbours */
} ferry_block;

/* The exponent of the greatest power of two within a capacity. */
static inline size_t ferry_magnitude_of(size_t capacity) {
    return (size_t)(63 - __builtin_clzll(capacity));
}

/* The least capacity that holds `bytes`. */
static inline size_t ferry_exact_capacity(size_t bytes) {
    return bytes > 0 ? __builtin_align_up(bytes, ferry_alignment) : ferry_alignment;
}

/* The one that is likeliest to be reused. Eight steps for each doubling waste at most 12.5%. Large
 * blocks get up to 64, since a program may plan to fill its device with them; a GPU's pages of
 * 2 MiB make a finer step pointless. */
static inline size_t ferry_rounded_capacity(size_t bytes) {
    const size_t page = (size_t)2 << 20;
    size_t exact = ferry_exact_capacity(bytes);
    size_t power = (size_t)1 << ferry_magnitude_of(exact);
    size_t fine = power / 64 > page ? power / 64 : page;
    return __builtin_align_up(exact, power / 8 < fine ? power / 8 : fine);
}

/* Small and large blocks never share a reservation, since a small one that lives long would keep
 * the large ones around it from joining. */
static inline bool ferry_is_small(size_t capacity) {
    return capacity < (size_t)1 << 20;
}

static inline bool ferry_block_is_whole(const ferry_block *block) {
    return block->before == NULL && block->after == NULL;
}

/* The most that it could hold. That passes its capacity if the rest was too short to split off. */
static inline size_t ferry_block_span(const ferry_block *block) {
    const char *end = block->after != NULL ? block->after->region.begin - ferry_block_gap
                                           : block->reservation->end;
    return (size_t)(end - block->region.begin);
}

/* Makes a reservation and returns its whole block, which counts as busy. Returns NULL if memory has
 * run out, with the back end's reason if it gave one. Pinned memory comes from `device`, if that is
 * a GPU. The capacity of a guarded block, which is never split, includes both guards. */
ferry_block *ferry_reservation_create(ferry_device *device, size_t capacity, bool pinned,
                                      bool is_guarded, const char **reason);
/* It destroys the blocks too. */
void ferry_reservation_destroy(ferry_reservation *reservation);

/* Whether a block would be left after the first `span` bytes. */
static inline bool ferry_block_can_split(const ferry_block *block, size_t span) {
    return ferry_block_span(block) - span >= ferry_block_gap + ferry_alignment;
}

/* Ends a block that is not live after `span` bytes, and returns the rest as a new block. Returns
 * NULL, with nothing changed, if the host has no memory. The caller resizes the first. */
ferry_block *ferry_block_split(ferry_block *block, size_t span);

/* Extends `kept` over its neighbour, which is destroyed. Neither is live or listed by size. */
void ferry_block_join(ferry_block *kept, ferry_block *neighbour);

/* For one that is not listed by size. */
static inline void ferry_block_resize(ferry_block *block, size_t capacity) {
    block->capacity = capacity;
    block->size_class = 0;
}

/* Makes the block an allocation of `bytes`. */
void ferry_block_open(ferry_block *block, size_t bytes, ferry_origin origin);

/* Tells a sanitizer that no work uses the block any more. */
void ferry_block_seal(const ferry_block *block);

#endif
