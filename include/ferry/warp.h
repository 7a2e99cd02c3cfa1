/** @file
 * Warp operations, for group kernels.
 *
 * A warp is ferry_warp_width() items that follow each other in ferry_local_rank(). The last warp of
 * a group may be short. Every item of a warp must make the same calls; other warps need not. On a
 * CPU device or the host, a call that only part of a warp makes fails the next wait.
 */
#ifndef FERRY_WARP_H
#define FERRY_WARP_H

#include <ferry/group.h>

/** The number of lanes in a full warp: 32 or 64. */
FERRY_DETAIL_INLINE unsigned ferry_warp_width(ferry_item it) {
    return ferry_detail_warp_width(it);
}

/** The item's place in its warp. */
FERRY_DETAIL_INLINE unsigned ferry_lane(ferry_item it) {
    return ferry_local_rank(it) & (ferry_warp_width(it) - 1);
}

/** The number of items in this warp. */
FERRY_DETAIL_INLINE unsigned ferry_lane_count(ferry_item it) {
    return ferry_detail_lanes_of(it, ferry_warp_width(it));
}

/** The warp's place in its group. */
FERRY_DETAIL_INLINE unsigned ferry_warp_id(ferry_item it) {
    return ferry_local_rank(it) / ferry_warp_width(it);
}

/** The number of warps in this group, rounded up. */
FERRY_DETAIL_INLINE unsigned ferry_warp_count(ferry_item it) {
    return (ferry_local_volume(it) + ferry_warp_width(it) - 1) / ferry_warp_width(it);
}

/** Waits for every item of the warp. What each wrote before it, all see after it. */
#define ferry_warp_barrier(it) ferry_detail_warp_barrier(FERRY_DETAIL_SYNC_POINT(it))

/** A uint64_t with a bit set for each lane for which @p condition holds. */
#define ferry_warp_ballot(it, condition) ferry_detail_ballot(FERRY_DETAIL_SYNC_POINT(it), condition)

/** Whether @p condition holds for any item of the warp. */
#define ferry_warp_any(it, condition) (ferry_warp_ballot(it, condition) != 0)

/** Whether @p condition holds for every item of the warp. */
#define ferry_warp_all(it, condition) (ferry_warp_ballot(it, !(condition)) == 0)

/** A uint64_t with a bit set for each lane whose @p value has the same bytes as this item's.
 *
 * The value may have any type that has no padding.
 */
#define ferry_warp_match(it, ...) FERRY_DETAIL_MATCH(it, (__VA_ARGS__), FERRY_DETAIL_FRESH_NAME)

/** The @p value of lane @p lane. It may have any type.
 *
 * In every shuffle, an item that names a lane which the warp does not have gets its own value.
 */
#define ferry_warp_shuffle(it, value, lane)                                                        \
    FERRY_DETAIL_SHUFFLE(it, value, ferry_detail_shuffle_index, lane, FERRY_DETAIL_FRESH_NAME)

/** The @p value of the lane that is @p distance below this one. */
#define ferry_warp_shuffle_up(it, value, distance)                                                 \
    FERRY_DETAIL_SHUFFLE(it, value, ferry_detail_shuffle_up, distance, FERRY_DETAIL_FRESH_NAME)

/** The @p value of the lane that is @p distance above this one. */
#define ferry_warp_shuffle_down(it, value, distance)                                               \
    FERRY_DETAIL_SHUFFLE(it, value, ferry_detail_shuffle_down, distance, FERRY_DETAIL_FRESH_NAME)

/** The @p value of the lane whose number is this one's xor @p mask. */
#define ferry_warp_shuffle_xor(it, value, mask)                                                    \
    FERRY_DETAIL_SHUFFLE(it, value, ferry_detail_shuffle_xor, mask, FERRY_DETAIL_FRESH_NAME)

#define FERRY_DETAIL_SHUFFLE(it, value, mode, operand, copy)                                       \
    __extension__({                                                                                \
        __auto_type copy = (value);                                                                \
        ferry_detail_shuffle(FERRY_DETAIL_SYNC_POINT(it), &copy, sizeof copy, mode,                \
                             (uint32_t)(operand));                                                 \
        copy;                                                                                      \
    })

#define FERRY_DETAIL_MATCH(it, value, copy)                                                        \
    __extension__({                                                                                \
        __auto_type copy = value;                                                                  \
        ferry_detail_match_bytes(FERRY_DETAIL_SYNC_POINT(it), &copy, sizeof copy);                 \
    })

FERRY_DETAIL_INLINE uint64_t ferry_detail_match_bytes(ferry_item it, const char *site,
                                                      const void *value, size_t bytes) {
    uint64_t same = UINT64_MAX;
    for (size_t at = 0; at < bytes; at += sizeof(uint64_t)) {
        size_t size = ferry_detail_min_size(sizeof(uint64_t), bytes - at);
        uint64_t bits = 0;
        __builtin_memcpy(&bits, (const char *)value + at, size);
        same &= ferry_detail_match(it, site, bits, size);
    }
    return same;
}

#endif
