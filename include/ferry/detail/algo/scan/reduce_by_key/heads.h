/* Where runs start in a warp's round or a CPU's block, whatever the types of keys and values. */
#ifndef FERRY_DETAIL_ALGO_SCAN_REDUCE_BY_KEY_HEADS_H
#define FERRY_DETAIL_ALGO_SCAN_REDUCE_BY_KEY_HEADS_H

#include <ferry/detail/algo/scan/plan.h>

/* The rows that a lane loads at once, if its packs have so many bytes. */
#define FERRY_DETAIL_ROWS_FOR(bytes) ((bytes) <= 16 ? 4 : (bytes) <= 32 ? 2 : 1)

/* A lane's view of a round. The masks have a bit for each of its elements, row after row. */
typedef struct ferry_detail_round {
    size_t first;   /* the index of the warp's first element */
    uint32_t count; /* of elements from there to the end of the warp's stretch */
    bool is_whole;
    uint32_t present, heads;
    uint32_t entry[4]; /* of the list, for the lane's first head in each row */
    uint32_t runs;     /* in the warp's list. Once that is full they are only counted. */
} ferry_detail_round;

/* What a CPU takes at once: `count` elements from index `first` on, of which some are `heads`. */
typedef struct ferry_detail_core_block {
    size_t first;
    uint32_t count, heads;
    const uint8_t *is_head;
} ferry_detail_core_block;

FERRY_DETAIL_INLINE uint32_t ferry_detail_row_bits(uint32_t bits, uint32_t row, uint32_t pack) {
    return bits >> row * pack & ((1U << pack) - 1);
}

/* The position in a round of the lane's pack. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_pack_at(ferry_item it, uint32_t row, uint32_t pack) {
    return (row * ferry_warp_width(it) + ferry_lane(it)) * pack;
}

FERRY_DETAIL_INLINE void ferry_detail_note_present(ferry_item it, ferry_detail_round *round,
                                                   uint32_t rows, uint32_t pack) {
    round->is_whole = round->count >= rows * ferry_warp_width(it) * pack;
    round->present = (1U << rows * pack) - 1;
    if (round->is_whole) {
        return;
    }
    round->present = 0;
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t at = ferry_detail_min_u32(ferry_detail_pack_at(it, row, pack), round->count);
        round->present |= ((1U << ferry_detail_min_u32(round->count - at, pack)) - 1) << row * pack;
    }
}

/* Gives entries to the heads of `rows` rows from `first_row` on. One scan serves all rows, with a
 * field for each. A field can overflow only in the last of 64 lanes, whose own count undoes that.
 */
FERRY_DETAIL_INLINE void ferry_detail_rank_heads(ferry_item it, ferry_detail_round *round,
                                                 uint32_t first_row, uint32_t rows, uint32_t pack) {
    uint32_t own = 0, field = rows > 2 ? 8 : 16;
    FERRY_DETAIL_UNROLL
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t heads = ferry_detail_row_bits(round->heads, first_row + row, pack);
        own |= (uint32_t)__builtin_popcount(heads) << field * row;
    }
    uint32_t through = own, last_lane = ferry_warp_width(it) - 1;
    FERRY_DETAIL_UNROLL
    for (uint32_t distance = 1; distance <= last_lane; distance *= 2) {
        uint32_t below = ferry_warp_shuffle_up(it, through, distance);
        through += ferry_lane(it) >= distance ? below : 0;
    }
    uint32_t before = through - own, before_last = ferry_warp_shuffle(it, before, last_lane);
    own = ferry_warp_shuffle(it, own, last_lane);
    FERRY_DETAIL_UNROLL
    for (uint32_t row = 0; row < rows; row++) {
        round->entry[first_row + row] = round->runs + ferry_detail_row_bits(before, row, field);
        round->runs +=
            ferry_detail_row_bits(before_last, row, field) + ferry_detail_row_bits(own, row, field);
    }
}

/* How many lanes down the nearest that `has_head` is, from this one on. More than the lane's number
 * if there is none. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_distance_to_head(ferry_item it, bool has_head) {
    uint64_t lanes = ferry_warp_ballot(it, has_head);
    return ferry_warp_width(it) <= 32
               ? (uint32_t)__builtin_clzg((uint32_t)lanes << (31 - ferry_lane(it)), 32)
               : (uint32_t)__builtin_clzg(lanes << (63 - ferry_lane(it)), 64);
}

#endif
