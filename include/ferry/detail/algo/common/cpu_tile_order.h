/* How the threads of a CPU draw tiles, and line up to pass on their totals.
 *
 * A thread whose turn is slow to come leaves its total in the line before it gives up its core, and
 * whoever gets there first passes it on. Otherwise, with more threads than free cores, every tile
 * would have to wait for the scheduler. */
#ifndef FERRY_DETAIL_ALGO_COMMON_CPU_TILE_ORDER_H
#define FERRY_DETAIL_ALGO_COMMON_CPU_TILE_ORDER_H

#include <ferry/atomic.h>
#include <ferry/detail/algo/common/cpu_lookback_plan.h>
#include <ferry/detail/algo/common/support.h>

/* It lives on the stack of the thread that waits. */
typedef struct ferry_detail_absentee {
    struct ferry_detail_absentee *next;
    uint32_t tile, is_served;
} ferry_detail_absentee;

/* It lies over the workspace's tickets, so it is all zeros between launches. */
typedef struct __attribute__((may_alias)) ferry_detail_cpu_tile_order {
    uint32_t drawn;
    uint32_t passed __attribute__((aligned(64)));
    uint32_t is_locked;
    ferry_detail_absentee *waiting; /* by tile */
} ferry_detail_cpu_tile_order;

/* Each item draws until it gets `tiles` or more. The last to do so resets the line. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_draw_tile(ferry_detail_cpu_lookback cpu_lookback,
                                                    size_t tiles) {
    ferry_detail_cpu_tile_order *line = (ferry_detail_cpu_tile_order *)cpu_lookback.line;
    uint32_t tile = ferry_detail_add_ordered(&line->drawn, 1);
    if (tile == tiles + cpu_lookback.threads - 1) {
        line->drawn = line->passed = 0;
    }
    return tile;
}

/* Returns whether the word took the value within about the time that a few tiles take. */
FERRY_DETAIL_INLINE bool ferry_detail_spin_until(const uint32_t *word, uint32_t value) {
    enum { most_spins = 2048 };
    for (uint32_t spins = 0; spins < most_spins; spins++) {
        if (ferry_load_acquire(word) == value) {
            return true;
        }
        ferry_detail_spin();
    }
    return false;
}

/* Takes the lock. */
FERRY_DETAIL_INLINE void ferry_detail_join_line(ferry_detail_cpu_tile_order *line,
                                                ferry_detail_absentee *own) {
    (void)ferry_detail_spin_until(&line->passed, own->tile);
    while (__atomic_exchange_n(&line->is_locked, 1, __ATOMIC_ACQUIRE) != 0) {
        if (!ferry_detail_spin_until(&line->is_locked, 0)) {
            ferry_detail_back_off(0);
        }
    }
    ferry_detail_absentee **link = &line->waiting;
    while (*link != NULL && (*link)->tile < own->tile) {
        link = &(*link)->next;
    }
    own->next = *link;
    *link = own;
}

/* Takes out the one whose turn it is, or returns NULL. The lock is held. */
FERRY_DETAIL_INLINE ferry_detail_absentee *
ferry_detail_next_in_line(ferry_detail_cpu_tile_order *line) {
    ferry_detail_absentee *next = line->waiting;
    if (next == NULL || next->tile != line->passed) {
        return NULL;
    }
    line->waiting = next->next;
    ferry_store_release(&line->passed, next->tile + 1);
    return next;
}

/* Gives up the lock, and waits to be served. */
FERRY_DETAIL_INLINE void ferry_detail_leave_line(ferry_detail_cpu_tile_order *line,
                                                 const ferry_detail_absentee *own) {
    ferry_store_release(&line->is_locked, 0);
    while (ferry_load_acquire(&own->is_served) == 0) {
        ferry_detail_back_off(0);
    }
}

#endif
