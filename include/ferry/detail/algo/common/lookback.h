/* Part of a template: gives each tile of a launch the reduction of all tiles before it.
 *
 *     #define FERRY_DETAIL_LOOKBACK_TYPE size_t
 *     #define FERRY_DETAIL_LOOKBACK_COMBINE(earlier, later) ((earlier) + (later))
 *     #include <ferry/detail/algo/common/lookback.h>
 *
 * The host gets a status array from ferry_detail_builder_tile_status(). A group gives that to
 * ferry_detail_lookback_begin(), finds its tile's total, and has its first warp call look_back.
 *
 * 32 tiles make a block, and 32 blocks a span. A tile posts its total, but the last of a block
 * posts the block's, and the last of a span that of everything so far. A tile reads the earlier
 * tiles of its block, the earlier blocks of its span and the previous span, all at once. What it
 * combines, and how, follows from its number alone, so timing cannot change the bits. Only spans
 * form a chain.
 *
 * If the total of a span or less is 0 beyond its first FERRY_DETAIL_LOOKBACK_SHORT_BYTES, define
 * that, and fewer words travel.
 *
 * It orders no other memory. An algorithm that overwrites the input of earlier tiles must have
 * received its own input, not just asked for it, before it looks back.
 */
#include <ferry/detail/algo/common/tile_status.h>

#ifndef FERRY_DETAIL_LOOKBACK_SHORT_BYTES
#define FERRY_DETAIL_LOOKBACK_SHORT_BYTES sizeof(FERRY_DETAIL_LOOKBACK_TYPE)
#endif

/* Lane 0 gets the reduction of the first `count` lanes' values. Those that have not `arrived` are
 * awaited in their slots. */
FERRY_DETAIL_INLINE FERRY_DETAIL_LOOKBACK_TYPE FERRY_DETAIL_MY(fold_window)(
    ferry_item it, ferry_detail_lookback lookback, size_t slot, size_t used, uint32_t count,
    FERRY_DETAIL_LOOKBACK_TYPE value, bool arrived) {
    while (!arrived) {
        ferry_detail_back_off(FERRY_DETAIL_LOOKBACK_PAUSE_NS);
        arrived = ferry_detail_peek(lookback, slot, &value, sizeof value, used);
    }
    FERRY_DETAIL_UNROLL
    for (uint32_t distance = 1; distance < ferry_detail_lookback_window; distance *= 2) {
        FERRY_DETAIL_LOOKBACK_TYPE above = ferry_warp_shuffle_down(it, value, distance);
        if (ferry_lane(it) + distance < count) {
            value = FERRY_DETAIL_LOOKBACK_COMBINE(value, above);
        }
    }
    return value;
}

/* The whole first warp calls it, once. Lane 0 gives the tile's total, and lane 0 gets the result,
 * which is all zero bytes for the first tile. */
FERRY_DETAIL_INLINE FERRY_DETAIL_LOOKBACK_TYPE FERRY_DETAIL_MY(look_back)(
    ferry_item it, ferry_detail_lookback lookback, FERRY_DETAIL_LOOKBACK_TYPE total) {
    enum { window = ferry_detail_lookback_window, brief = FERRY_DETAIL_LOOKBACK_SHORT_BYTES };
    uint32_t lane = ferry_lane(it);
    size_t tile = lookback.tile, block = tile / window;
    uint32_t near_count = (uint32_t)(tile % window);
    uint32_t far_count = (uint32_t)(block % window) + (block >= window);
    bool is_last = tile + 1 == lookback.tiles, posts = lane == 0 && !is_last;
    bool ends_block = near_count == window - 1, ends_span = block % window == window - 1;
    if (tile - lookback.horizon <= near_count && !is_last && !ends_block) {
        near_count = (uint32_t)(tile - lookback.horizon);
        far_count = 0;
    }
    size_t near_slot = tile - near_count + lane, block_slot = lookback.tiles + block;
    size_t far_slot = block_slot - far_count + lane;
    size_t far_used = lane == 0 && block >= window ? sizeof total : brief;

    if (posts && !ends_block) {
        ferry_detail_post(lookback, tile, &total, sizeof total, brief);
    }
    FERRY_DETAIL_LOOKBACK_TYPE near, far;
    FERRY_DETAIL_ZERO(near);
    FERRY_DETAIL_ZERO(far);
    bool has_near = true, has_far = true;
    if (lane < near_count) {
        has_near = ferry_detail_peek(lookback, near_slot, &near, sizeof near, brief);
    }
    if (lane < far_count) {
        has_far = ferry_detail_peek(lookback, far_slot, &far, sizeof far, far_used);
    }
    if (near_count > 0) {
        near = FERRY_DETAIL_MY(fold_window)(it, lookback, near_slot, brief, near_count, near,
                                            has_near);
    }
    if (posts && ends_block) {
        total = FERRY_DETAIL_LOOKBACK_COMBINE(near, total);
        if (!ends_span) {
            ferry_detail_post(lookback, block_slot, &total, sizeof total, brief);
        }
    }
    if (far_count > 0) {
        far =
            FERRY_DETAIL_MY(fold_window)(it, lookback, far_slot, far_used, far_count, far, has_far);
    }
    if (posts && ends_block && ends_span) {
        total = FERRY_DETAIL_LOOKBACK_COMBINE(far, total);
        ferry_detail_post(lookback, block_slot, &total, sizeof total, sizeof total);
    }
    if (lane == 0 && is_last && tile > 0) {
        ferry_detail_lookback_end(lookback);
    }
    if (lane == 0 && near_count > 0 && far_count > 0) {
        return FERRY_DETAIL_LOOKBACK_COMBINE(far, near);
    }
    return far_count > 0 ? far : near;
}

#undef FERRY_DETAIL_LOOKBACK_SHORT_BYTES
#undef FERRY_DETAIL_LOOKBACK_TYPE
#undef FERRY_DETAIL_LOOKBACK_COMBINE
