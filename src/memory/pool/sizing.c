/* A reservation goes back to the system only when all of it is free, so one live block can hold
 * much memory. The limits here bound that. */
#include "memory/pool/sizing.h"

#include "device/device.h"

enum {
    usual_bytes = 64 << 20, /* a driver's call costs little beside the blocks that fill this */
    largest_bytes = 1 << 30,
    largest_share = 32,  /* of the device's memory */
    largest_ratio = 256, /* of a reservation to the block that splits it */
};

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t greater(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t left_of(size_t limit, size_t used) {
    return limit > used ? limit - used : 0;
}

/* Room for half as many blocks again as are in use at about this size. */
static size_t size_for_many(const ferry_pool *pool, size_t capacity) {
    size_t stride = capacity + ferry_block_gap;
    size_t blocks = lesser(pool->counts[ferry_magnitude_of(capacity)].in_use / 2,
                           (usual_bytes + ferry_block_gap) / stride);
    return blocks > 1 ? ferry_rounded_capacity((blocks * stride) - ferry_block_gap) : capacity;
}

/* Whether a somewhat smaller block has been freed, and may still be cached. */
static bool is_growing(const ferry_pool *pool, size_t capacity) {
    size_t magnitude = ferry_magnitude_of(capacity);
    for (size_t each = magnitude - 1; each <= magnitude; each++) {
        size_t freed = pool->counts[each].last_freed;
        if (freed > capacity / 2 && freed < capacity && freed <= pool->figures.cached_bytes) {
            return true;
        }
    }
    return false;
}

/* It is under twice the block, so that an array and its larger copy get one each and the pool stays
 * within twice its peak. Pinning costs by the byte, and other memory by the call. */
static size_t size_for_growth(const ferry_pool *pool, size_t capacity) {
    size_t least = ferry_is_small(capacity) || pool->pinned ? 0 : usual_bytes;
    return ferry_rounded_capacity(greater(capacity / 4 * 7, least));
}

size_t ferry_largest_to_split(const ferry_pool *pool, size_t capacity) {
    /* All of a budget that the program has set must be usable, in blocks of any size. */
    if (pool->figures.budget < pool->default_budget) {
        return 0;
    }
    size_t total = pool->holder->memory_total;
    size_t most = total != 0 ? lesser(total / largest_share, largest_bytes) : largest_bytes;
    most = lesser(most, ferry_is_small(capacity) ? usual_bytes : SIZE_MAX);
    /* So releasing the unused ones always brings the cache within its limit. */
    most = lesser(most, left_of(pool->figures.cache_limit, pool->split_bytes));
    return capacity < most
               ? lesser(most, greater(capacity * largest_ratio, 2 * size_for_many(pool, capacity)))
               : most;
}

size_t ferry_reservation_capacity(const ferry_pool *pool, size_t capacity) {
    size_t most = ferry_largest_to_split(pool, capacity);
    if (most <= capacity) {
        return capacity;
    }
    if (pool->limit_is_strict) {
        most =
            lesser(most, capacity + left_of(pool->figures.cache_limit, pool->figures.cached_bytes));
    }
    size_t wanted = greater(size_for_many(pool, capacity),
                            is_growing(pool, capacity) ? size_for_growth(pool, capacity) : 0);
    size_t size = lesser(wanted, __builtin_align_down(most, ferry_alignment));
    return size >= capacity + ferry_block_gap + ferry_alignment ? size : capacity;
}
