/* How a tile finds its segments. A boundary is an index into the offsets: it ends the segment
 * before it. No value of the offsets makes any of this leave an array, or loop for long. */
#ifndef FERRY_DETAIL_ALGO_SCAN_OFFSETS_H
#define FERRY_DETAIL_ALGO_SCAN_OFFSETS_H

#include <ferry/detail/algo/scan/plan.h>

typedef struct ferry_detail_boundaries {
    size_t begin, end;
} ferry_detail_boundaries;

FERRY_DETAIL_INLINE size_t ferry_detail_offset(ferry_detail_scan_plan plan, size_t boundary) {
    return ferry_detail_min_size(ferry_detail_offset_at(plan.offsets, boundary), plan.n);
}

/* The first of `among` that is not before `position`. */
FERRY_DETAIL_INLINE size_t ferry_detail_find_boundary(ferry_detail_scan_plan plan,
                                                      ferry_detail_boundaries among,
                                                      size_t position) {
    while (among.begin < among.end) {
        size_t middle = among.begin + (among.end - among.begin) / 2;
        if (ferry_detail_offset(plan, middle) < position) {
            among.begin = middle + 1;
        } else {
            among.end = middle;
        }
    }
    return among.begin;
}

/* The same among all boundaries, with a probe from each lane in each round. */
FERRY_DETAIL_INLINE size_t ferry_detail_find_boundary_in_warp(ferry_item it,
                                                              ferry_detail_scan_plan plan,
                                                              size_t position) {
    size_t begin = 0, end = plan.segments + 1;
    while (begin < end) {
        size_t step = (end - begin) / ferry_warp_width(it) + 1;
        size_t probe = begin + (ferry_lane(it) + 1) * step - 1;
        bool before = probe < end && ferry_detail_offset(plan, probe) < position;
        begin += step * (size_t)__builtin_popcountll(ferry_warp_ballot(it, before));
        end = ferry_detail_min_size(end, begin + step - 1);
    }
    return begin;
}

/* What bounds a tile's boundaries: its start for `side` 0, else its end. The last tile has `n`. */
FERRY_DETAIL_INLINE size_t ferry_detail_tile_edge(ferry_detail_scan_tile tile, uint32_t side) {
    return side == 0 ? tile.first : tile.first + tile.count + ferry_detail_is_last_tile(tile);
}

/* A tile visits its boundaries one by one. Where a crowd of empty segments makes them too many, it
 * searches from each of its positions instead. */
FERRY_DETAIL_INLINE bool ferry_detail_is_crowded(ferry_detail_boundaries own,
                                                 ferry_detail_scan_tile tile) {
    enum { cost_of_search = 8 };
    return own.end - own.begin > (size_t)cost_of_search * tile.count;
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_visits(ferry_detail_boundaries own,
                                                 ferry_detail_scan_tile tile) {
    if (own.end <= own.begin) {
        return 0;
    }
    return ferry_detail_is_crowded(own, tile) ? tile.count + 1 : (uint32_t)(own.end - own.begin);
}

FERRY_DETAIL_INLINE size_t ferry_detail_visited(ferry_detail_scan_plan plan,
                                                ferry_detail_boundaries own,
                                                ferry_detail_scan_tile tile, uint32_t visit) {
    ferry_detail_boundaries but_last = {own.begin, own.end - 1};
    return ferry_detail_is_crowded(own, tile)
               ? ferry_detail_find_boundary(plan, but_last, tile.first + visit)
               : own.begin + visit;
}

FERRY_DETAIL_INLINE void ferry_detail_mark_offsets(ferry_detail_scan_team team,
                                                   ferry_detail_scan_plan plan,
                                                   ferry_detail_boundaries own,
                                                   ferry_detail_scan_tile tile, uint32_t *heads) {
    for (uint32_t visit = team.rank; visit < ferry_detail_visits(own, tile); visit += team.size) {
        size_t at =
            ferry_detail_offset(plan, ferry_detail_visited(plan, own, tile, visit)) - tile.first;
        if (at < tile.count) {
            ferry_detail_mark_heads(heads, (uint32_t)at, 1);
        }
    }
}

#endif
