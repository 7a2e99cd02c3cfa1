/** @file
 * Reductions, scans and broadcasts across a warp or a group, for group kernels.
 *
 *     float total = ferry_group_reduce(it, x[ferry_global_id(it, 0)], FERRY_SUM);
 *
 * A reduction or a scan takes a 32- or 64-bit integer, a float or a double, and returns that type.
 * Its ferry_op must be a constant. ferry/algo/collectives.h is the template for other types and
 * operators.
 *
 * Every item of the warp, or of the group, must make the same call. Items count in the order of
 * ferry_local_rank(). Calls may follow each other, or sit in a loop, with no barrier between them.
 *
 * A group's result has the same bits on every device and at every warp width, but for the sign and
 * payload of a NaN. FERRY_MIN and FERRY_MAX take -0 to be less than +0.
 */
#ifndef FERRY_COLLECTIVES_H
#define FERRY_COLLECTIVES_H

#include <ferry/detail/algo/collectives/builtin.h>
#include <ferry/scalar.h>
#include <ferry/warp.h>

/** Gives every item the values of its warp, combined with @p op. */
#define ferry_warp_reduce(it, value, op) FERRY_DETAIL_COLLECT(reduce, false, it, value, op)

/** Gives each item the values of its warp up to and including its own, combined with @p op. */
#define ferry_warp_scan_inclusive(it, value, op)                                                   \
    FERRY_DETAIL_COLLECT(scan_inclusive, false, it, value, op)

/** Like ferry_warp_scan_inclusive(), without the item's own value. Lane 0 gets the identity. */
#define ferry_warp_scan_exclusive(it, value, op)                                                   \
    FERRY_DETAIL_COLLECT(scan_exclusive, false, it, value, op)

/** Gives every item the @p value of lane @p lane, which must be the same in the whole warp.
 *
 * The value may have any type. If the warp has no such lane, each item gets its own value.
 */
#define ferry_warp_broadcast(it, value, lane) ferry_warp_shuffle(it, value, lane)

/** Gives every item the values of its group, combined with @p op. */
#define ferry_group_reduce(it, value, op) FERRY_DETAIL_COLLECT(reduce, true, it, value, op)

/** Like ferry_group_reduce(), with the same bits, for rank 0 alone. The others get their own value,
 * and need not wait for the result. */
#define ferry_group_reduce_to_first(it, value, op)                                                 \
    FERRY_DETAIL_COLLECT(reduce_to_first, true, it, value, op)

/** Gives each item the values of its group up to and including its own, combined with @p op. */
#define ferry_group_scan_inclusive(it, value, op)                                                  \
    FERRY_DETAIL_COLLECT(scan_inclusive, true, it, value, op)

/** Like ferry_group_scan_inclusive(), without the item's own value. Rank 0 gets the identity. */
#define ferry_group_scan_exclusive(it, value, op)                                                  \
    FERRY_DETAIL_COLLECT(scan_exclusive, true, it, value, op)

/** Gives every item the @p value of the item at @p rank, which must be the same in the whole group.
 *
 * The value may have any type. If the group has no such item, each item gets its own value.
 */
#define ferry_group_broadcast(it, value, rank)                                                     \
    FERRY_DETAIL_BROADCAST(it, value, rank, FERRY_DETAIL_FRESH_NAME, FERRY_DETAIL_FRESH_NAME)

#define FERRY_DETAIL_BROADCAST(it, value, rank, copy, slot)                                        \
    __extension__({                                                                                \
        __auto_type copy = (value);                                                                \
        FERRY_SHARED uint32_t slot[(sizeof copy + 3) / 4] __attribute__((aligned(16)));            \
        ferry_detail_broadcast(FERRY_DETAIL_CALLED_HERE(it), &copy, (uint32_t *)slot, sizeof copy, \
                               (size_t)(rank));                                                    \
        copy;                                                                                      \
    })

/* The value moves word by word, or a GPU would keep a struct in memory. */
FERRY_DETAIL_INLINE void ferry_detail_broadcast(ferry_item it, void *value, uint32_t *slot,
                                                size_t bytes, size_t rank) {
    /* An item may still be reading the slot, if the call is in a loop. */
    ferry_barrier(it);
    if (ferry_local_rank(it) == rank) {
        FERRY_DETAIL_UNROLL
        for (size_t at = 0; at < bytes; at += 4) {
            uint32_t word = 0;
            __builtin_memcpy(&word, (char *)value + at, ferry_detail_min_size(4, bytes - at));
            slot[at / 4] = word;
        }
    }
    ferry_barrier(it);
    if (rank < ferry_local_volume(it)) {
        FERRY_DETAIL_UNROLL
        for (size_t at = 0; at < bytes; at += 4) {
            uint32_t word = slot[at / 4];
            __builtin_memcpy((char *)value + at, &word, ferry_detail_min_size(4, bytes - at));
        }
    }
}

#endif
