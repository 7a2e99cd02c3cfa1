/* How much a pool may hold beyond what is live, so that a loop keeps the memory that it reuses.
 *
 * That is as much as has lately been live at once. A loop that takes several blocks in turn needs
 * more, which shows when it asks for a size that has just been released. */
#ifndef FERRY_MEMORY_POOL_EXCESS_H
#define FERRY_MEMORY_POOL_EXCESS_H

#include <stddef.h>

enum { ferry_remembered_releases = 64 };

/* It starts as zeros. */
typedef struct ferry_excess {
    size_t peak_bytes, missed_bytes;
    size_t released[ferry_remembered_releases]; /* capacities */
    size_t releases;
} ferry_excess;

/* How far the cache may pass its default limit. */
static inline size_t ferry_excess_allowed(const ferry_excess *excess) {
    return excess->peak_bytes + excess->missed_bytes;
}

/* How much may be live and cached together. A release waits for the GPU, which a small pool is not
 * worth. */
static inline size_t ferry_excess_most_held(const ferry_excess *excess) {
    const size_t least = (size_t)128 << 20;
    return (2 * excess->peak_bytes > least ? 2 * excess->peak_bytes : least) + excess->missed_bytes;
}

static inline void ferry_excess_note_live(ferry_excess *excess, size_t live_bytes) {
    excess->peak_bytes = excess->peak_bytes > live_bytes ? excess->peak_bytes : live_bytes;
}

/* For a reservation that went because the pool held more than was allowed. */
static inline void ferry_excess_note_release(ferry_excess *excess, size_t capacity) {
    excess->released[excess->releases++ % ferry_remembered_releases] = capacity;
}

/* For a new reservation of `capacity`, where any from `least` to `most` would have done. */
static inline void ferry_excess_note_miss(ferry_excess *excess, size_t capacity, size_t least,
                                          size_t most) {
    for (size_t i = 0; i < excess->releases && i < ferry_remembered_releases; i++) {
        if (excess->released[i] >= least && excess->released[i] <= most) {
            excess->released[i] = 0;
            excess->missed_bytes += capacity;
            return;
        }
    }
}

#endif
