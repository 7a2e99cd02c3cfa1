/* The queues of those frees may be waiting for the caller, which nothing can tell from slow work.
 * So a wait ends after a while, and then both the bound and the next wait are doubled. A slow queue
 * is soon given all the time that it needs, and a stuck one costs only a few waits. */
#include "memory/pool/throttle.h"

#include "base/counter.h"
#include "device/device.h"
#include "memory/pool/cache.h"
#include "queue/queue.h"

#include <time.h>

enum {
    pending_bytes = 64 << 20,
    fewest_blocks = 2,
    first_wait_ns = 500000000,
    first_nap_ns = 20000,
    longest_nap_ns = 1000000,
    most_doublings = 24
};

static _Atomic unsigned char doublings[ferry_max_devices + 1][64];

/* A step may free all its arrays and make them again while the step before it runs. Queues reuse
 * their own blocks without a wait, so with those, many pending frees just mean many queues. */
static size_t bound_for(const ferry_block_request *request, size_t capacity, size_t most_in_use) {
    size_t bytes = request->queue != NULL ? request->pool->default_cache_limit : pending_bytes;
    size_t blocks = bytes / capacity;
    return most_in_use + (blocks > fewest_blocks ? blocks : fewest_blocks);
}

ferry_block *ferry_throttle(const ferry_block_request *request, size_t capacity, bool may_reuse) {
    ferry_pool *pool = request->pool;
    _Atomic unsigned char *own = &doublings[pool - ferry_pool_at(0)][ferry_magnitude_of(capacity)];
    ferry_block_counts counts = ferry_cache_counts(pool, capacity);
    const size_t bound = bound_for(request, capacity, counts.most_in_use);
    if (counts.pending < bound) {
        *own = 0;
        return NULL;
    }
    if (ferry_queue_of_host_function() != NULL) {
        return NULL;
    }
    const unsigned level = *own;
    const uint64_t deadline = ferry_now_ns() + ((uint64_t)first_wait_ns << level);
    ferry_block *block = NULL;
    for (struct timespec nap = {.tv_nsec = first_nap_ns};
         block == NULL && counts.pending >> level >= bound;
         nap.tv_nsec += nap.tv_nsec < longest_nap_ns ? nap.tv_nsec / 2 : 0) {
        if (ferry_now_ns() >= deadline) {
            *own = (unsigned char)(level + (level < most_doublings));
            break;
        }
        nanosleep(&nap, NULL);
        counts = ferry_cache_counts(pool, capacity);
        block = may_reuse ? ferry_cache_take(request, true) : NULL;
    }
    return block;
}
