/* How the threads of a CPU draw tiles, and pass on their totals.
 *
 * A tile's turn needs two things: its own total, and that of all earlier tiles. The thread that
 * brings the second takes the turn, and goes on to the next tile. So a thread that waits may lose
 * its core without holding up the others, and no turn needs a lock. */
#ifndef FERRY_DETAIL_ALGO_COMMON_CPU_TILE_ORDER_H
#define FERRY_DETAIL_ALGO_COMMON_CPU_TILE_ORDER_H

#include <ferry/atomic.h>
#include <ferry/detail/algo/common/cpu_lookback_plan.h>
#include <ferry/detail/algo/common/support.h>

/* It lies over the workspace's tickets, so it is all zeros between launches. */
typedef struct __attribute__((may_alias)) ferry_detail_cpu_tile_order {
    uint32_t drawn;
    /* A bit for each place, which is set while it has only one of the two. */
    uint32_t halves[ferry_detail_most_lookback_threads / 32] __attribute__((aligned(64)));
} ferry_detail_cpu_tile_order;

/* Each item draws until it gets `tiles` or more. The last to do so resets the order. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_draw_tile(ferry_detail_cpu_lookback cpu_lookback,
                                                    size_t tiles) {
    ferry_detail_cpu_tile_order *order = (ferry_detail_cpu_tile_order *)cpu_lookback.order;
    uint32_t tile = ferry_detail_add_ordered(&order->drawn, 1);
    if (tile == tiles + cpu_lookback.threads - 1) {
        FERRY_DETAIL_ZERO(*order);
    }
    return tile;
}

/* A thread has one tile at a time, so no two that await their turns share a place. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_place_of(uint32_t tile) {
    return tile % ferry_detail_most_lookback_threads;
}

/* Brings one of the two to `tile`, and returns whether the other is there. */
FERRY_DETAIL_INLINE bool ferry_detail_completes_turn(ferry_detail_cpu_lookback cpu_lookback,
                                                     uint32_t tile) {
    ferry_detail_cpu_tile_order *order = (ferry_detail_cpu_tile_order *)cpu_lookback.order;
    uint32_t place = ferry_detail_place_of(tile), bit = 1U << place % 32;
    return (__atomic_fetch_xor(&order->halves[place / 32], bit, __ATOMIC_ACQ_REL) & bit) != 0;
}

/* It spins for about the time that a few tiles take, and then gives up its core. */
FERRY_DETAIL_INLINE void ferry_detail_await_turn(const uint32_t *is_served) {
    enum { most_spins = 2048 };
    for (uint32_t spins = 0; ferry_load_acquire(is_served) == 0; spins += spins < most_spins) {
        if (spins < most_spins) {
            ferry_detail_spin();
        } else {
            ferry_detail_back_off(0);
        }
    }
}

#endif
