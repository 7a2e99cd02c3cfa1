/* How far a cache may pass its default limit, so that a loop keeps the blocks that it reuses.
 *
 * It may hold as much more as has lately been live at once. A loop that takes several blocks in
 * turn needs more than that, which shows when it asks for a size that has just been released. */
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

static inline size_t ferry_excess_allowed(const ferry_excess *excess) {
    return excess->peak_bytes + excess->missed_bytes;
}

static inline void ferry_excess_note_live(ferry_excess *excess, size_t live_bytes) {
    excess->peak_bytes = excess->peak_bytes > live_bytes ? excess->peak_bytes : live_bytes;
}

/* For a block that went because the cache held more than was allowed. */
static inline void ferry_excess_note_release(ferry_excess *excess, size_t capacity) {
    excess->released[excess->releases++ % ferry_remembered_releases] = capacity;
}

static inline void ferry_excess_note_miss(ferry_excess *excess, size_t capacity) {
    for (size_t i = 0; i < excess->releases && i < ferry_remembered_releases; i++) {
        if (excess->released[i] == capacity) {
            excess->released[i] = 0;
            excess->missed_bytes += capacity;
            return;
        }
    }
}

#endif
