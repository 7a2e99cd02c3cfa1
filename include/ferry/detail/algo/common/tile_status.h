/* The tile status array: memory on which the tiles of one launch post values for later tiles.
 *
 * Each 64-bit word holds 32 bits of a value and the tag of the launch that wrote it. So a value of
 * any size needs no fence, and what earlier launches left needs no clearing. The first word counts
 * the launches. It lives on the device, so the replays of a graph advance it too. */
#ifndef FERRY_DETAIL_ALGO_COMMON_TILE_STATUS_H
#define FERRY_DETAIL_ALGO_COMMON_TILE_STATUS_H

#include <ferry/detail/algo/common/support.h>
#include <ferry/detail/arch/tuning/lookback.h>

enum {
    ferry_detail_lookback_window = 32, /* tiles in a block, and blocks in a span */
    ferry_detail_tile_status_header_bytes = 256,
    ferry_detail_tile_status_sweep_period = 1024
};

typedef struct ferry_detail_lookback {
    uintptr_t tile_status;
    size_t tile, tiles;
    size_t horizon; /* optional: earlier tiles than this may be left out, which saves waiting */
    uint32_t tag;
    uint32_t operation; /* for a FERRY_DETAIL_LOOKBACK_COMBINE that is chosen at run time */
} ferry_detail_lookback;

/* One word, or pairs of words, each of which takes one load. */
FERRY_DETAIL_INLINE size_t ferry_detail_slot_bytes(size_t value_bytes) {
    return value_bytes <= 4 ? sizeof(uint64_t) : ferry_detail_divide_up(value_bytes, 8) * 16;
}

/* A tile status array for one launch of at most `tiles` tiles. Call it before adding that
 * launch. */
FERRY_DETAIL_GENERATED uintptr_t ferry_detail_builder_tile_status(ferry_detail_builder *builder,
                                                                  size_t tiles,
                                                                  size_t value_bytes) {
    size_t slots = tiles + tiles / ferry_detail_lookback_window;
    size_t bytes =
        ferry_detail_tile_status_header_bytes + slots * ferry_detail_slot_bytes(value_bytes);
    if (bytes <= ferry_detail_tile_status_bytes) {
        return (uintptr_t)ferry_detail_builder_workspace(builder).tile_status;
    }
    void *tile_status = ferry_detail_builder_scratch(builder, bytes, 1);
    ferry_detail_builder_zero(builder, tile_status, bytes);
    return (uintptr_t)tile_status;
}

/* Tile `tile` of `tiles` joins the look-back. Call it before loading the tile, which hides its
 * latency, and before a barrier that precedes the look-back itself.
 *
 * Tile k must be group k. NVIDIA's GPUs start groups in order, though CUDA does not promise it, so
 * none waits for one that cannot run. Groups beyond `tiles`, which may come from a count on the
 * device, take no part. */
FERRY_DETAIL_INLINE ferry_detail_lookback ferry_detail_lookback_begin(ferry_item it,
                                                                      uintptr_t tile_status,
                                                                      size_t tile, size_t tiles) {
    ferry_detail_lookback lookback = {tile_status, tile, tiles, 0, 0, 0};
    if (tiles > 1 && ferry_warp_id(it) == 0) {
        lookback.tag = (uint32_t)ferry_detail_peek_word(tile_status) + 1;
    }
    return lookback;
}

/* The last tile has heard from all others, so they have read the count and posted all they will.
 * Tags come round again after 2^32 launches. Long before that, a slow sweep has wiped old words. */
FERRY_DETAIL_INLINE void ferry_detail_lookback_end(ferry_detail_lookback lookback) {
    ferry_detail_post_word(lookback.tile_status, lookback.tag == UINT32_MAX ? 0 : lookback.tag);
    /* A tile status array from the pool is new, so it never gets this far. */
    if (lookback.tag % ferry_detail_tile_status_sweep_period == 0) {
        size_t turn = lookback.tag / ferry_detail_tile_status_sweep_period;
        uintptr_t word =
            lookback.tile_status + (turn * sizeof(uint64_t) % ferry_detail_tile_status_bytes);
        if (word != lookback.tile_status && ferry_detail_peek_word(word) >> 32 != lookback.tag) {
            ferry_detail_post_word(word, 0);
        }
    }
}

FERRY_DETAIL_INLINE uintptr_t ferry_detail_slot(ferry_detail_lookback lookback, size_t slot,
                                                size_t bytes) {
    return lookback.tile_status + ferry_detail_tile_status_header_bytes +
           slot * ferry_detail_slot_bytes(bytes);
}

/* Only the first `used` of the value's bytes travel, here and in ferry_detail_peek(). */
FERRY_DETAIL_INLINE void ferry_detail_post(ferry_detail_lookback lookback, size_t slot,
                                           const void *value, size_t bytes, size_t used) {
    FERRY_DETAIL_UNROLL
    for (size_t at = 0; at < used; at += sizeof(uint32_t)) {
        uint32_t piece = 0;
        __builtin_memcpy(&piece, (const char *)value + at,
                         ferry_detail_min_size(sizeof piece, bytes - at));
        ferry_detail_post_word(ferry_detail_slot(lookback, slot, bytes) + 2 * at,
                               (uint64_t)lookback.tag << 32 | piece);
    }
}

/* Returns whether the value was all there. */
FERRY_DETAIL_INLINE bool ferry_detail_peek(ferry_detail_lookback lookback, size_t slot, void *value,
                                           size_t bytes, size_t used) {
    bool whole = true, in_pairs = ferry_detail_slot_bytes(bytes) % 16 == 0;
    uint64_t pair[2] = {0, 0};
    FERRY_DETAIL_UNROLL
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        if (at >= used) {
            continue;
        }
        uintptr_t from = ferry_detail_slot(lookback, slot, bytes) + 2 * at;
        if (in_pairs && at % 8 == 0) {
            ferry_detail_peek_pair(pair, from);
        }
        uint64_t word = in_pairs ? pair[at / 4 % 2] : ferry_detail_peek_word(from);
        uint32_t piece = (uint32_t)word;
        __builtin_memcpy((char *)value + at, &piece,
                         ferry_detail_min_size(sizeof piece, bytes - at));
        whole &= (uint32_t)(word >> 32) == lookback.tag;
    }
    return whole;
}

#endif
