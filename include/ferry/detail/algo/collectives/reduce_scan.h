/* Part of a template: reductions and scans whose results go to every item of a warp or a group.
 *
 * It needs the type `value`, the function `combine` and FERRY_DETAIL_IN_ANY_ORDER. Optionally,
 * FERRY_DETAIL_WARP_STEP(value) reduces a warp in one step, and FERRY_DETAIL_UNDO(total, last)
 * takes the last element out of a total.
 *
 * The width of a warp cannot change a group's result: a reduction is one balanced tree over the
 * ranks, and a scan works in segments of a fixed width. */
#include <ferry/detail/algo/common/warp_reduce.h>

/* Lane 0 gets the reduction of its warp, and with `to_all` so do the others. */
FERRY_DETAIL_COLLECTIVE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(reduce_warp)(ferry_item it,
                                                                        FERRY_DETAIL_VALUE value,
                                                                        bool to_all) {
#ifdef FERRY_DETAIL_WARP_STEP
    (void)it, (void)to_all;
    return FERRY_DETAIL_WARP_STEP(value);
#else
    uint32_t width = ferry_warp_width(it);
#if FERRY_DETAIL_IN_ANY_ORDER
    /* The same tree, without tests. The branch goes one way in the whole group, which is cheap. */
    if (__builtin_expect(ferry_local_volume(it) % width == 0, 1)) {
        it = ferry_detail_with_group_size(it, ferry_detail_max_group_size);
        FERRY_DETAIL_UNROLL
        for (uint32_t distance = 1; distance < width; distance *= 2) {
            value = FERRY_DETAIL_MY(combine)(value, ferry_warp_shuffle_xor(it, value, distance));
        }
        return value;
    }
#endif
    value = FERRY_DETAIL_MY(reduce_lanes)(it, value, ferry_lane_count(it), width);
    return to_all ? ferry_warp_shuffle(it, value, 0) : value;
#endif
}

/* The inclusive scan of each run of `width` lanes. */
FERRY_DETAIL_COLLECTIVE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(scan_lanes)(ferry_item it,
                                                                       FERRY_DETAIL_VALUE value,
                                                                       uint32_t width) {
    FERRY_DETAIL_UNROLL
    for (uint32_t distance = 1; distance < width; distance *= 2) {
        FERRY_DETAIL_VALUE below = ferry_warp_shuffle_up(it, value, distance);
        if (ferry_local_rank(it) % width >= distance) {
            value = FERRY_DETAIL_MY(combine)(below, value);
        }
    }
    return value;
}

/* Reduces leaves 0 to `last` of a tree that one item holds. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_tree)(FERRY_DETAIL_VALUE *tree,
                                                                  uint32_t last) {
    enum { leaves = FERRY_DETAIL_TOTALS_FOR(sizeof(FERRY_DETAIL_VALUE)) };
    FERRY_DETAIL_UNROLL
    for (uint32_t distance = 1; distance < leaves; distance *= 2) {
        FERRY_DETAIL_UNROLL
        for (uint32_t right = distance; right < leaves; right += 2 * distance) {
            if (right <= last) {
                tree[right - distance] =
                    FERRY_DETAIL_MY(combine)(tree[right - distance], tree[right]);
            }
        }
    }
    return tree[0];
}

/* Lane k of the first warp gets the reduction of totals 0 to k, or of all `count` if they are
 * fewer. A shuffle takes as long as many loads, so each lane does the lower levels of its tree
 * alone. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE
FERRY_DETAIL_MY(scan_totals)(ferry_item it, const FERRY_DETAIL_VALUE *totals, uint32_t count) {
    enum { leaves = FERRY_DETAIL_TOTALS_FOR(sizeof(FERRY_DETAIL_VALUE)) };
    uint32_t last = ferry_detail_min_u32(ferry_local_rank(it), count - 1);
    FERRY_DETAIL_VALUE tree[leaves];
    FERRY_DETAIL_UNROLL
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        tree[leaf] = totals[last / leaves * leaves + leaf];
    }
    FERRY_DETAIL_VALUE prefix = FERRY_DETAIL_MY(fold_tree)(tree, last % leaves);
    if (count > leaves) {
        /* With several totals, every lane that is read here exists. */
        it = ferry_detail_with_group_size(it, ferry_detail_max_group_size);
        FERRY_DETAIL_UNROLL
        for (uint32_t distance = leaves; distance < ferry_detail_max_warps; distance *= 2) {
            FERRY_DETAIL_VALUE left = ferry_warp_shuffle(
                it, prefix, (last / distance * distance - 1) % ferry_detail_max_warps);
            if ((last & distance) != 0) {
                prefix = FERRY_DETAIL_MY(combine)(left, prefix);
            }
        }
    }
    return prefix;
}

/* Each run of `width` ranks has one item that `holds_total`. Gives an array in which element k is
 * the reduction of runs 0 to k.
 *
 * Each array is written on one side of a barrier and read before the next, so calls need no further
 * barrier between them. */
FERRY_DETAIL_COLLECTIVE const FERRY_DETAIL_VALUE *
FERRY_DETAIL_MY(share_totals)(ferry_item it, FERRY_DETAIL_VALUE total, bool holds_total,
                              uint32_t width) {
    FERRY_SHARED FERRY_DETAIL_VALUE shared[2][ferry_detail_max_warps]
        __attribute__((aligned(16), aligned(__alignof__(FERRY_DETAIL_VALUE))));
    FERRY_DETAIL_VALUE *totals = (FERRY_DETAIL_VALUE *)shared[0];
    FERRY_DETAIL_VALUE *prefixes = (FERRY_DETAIL_VALUE *)shared[1];
    uint32_t rank = ferry_local_rank(it);
    if (holds_total) {
        totals[rank / width] = total;
    }
    ferry_barrier(it);
    if (rank < ferry_warp_width(it)) {
        total =
            FERRY_DETAIL_MY(scan_totals)(it, totals, (ferry_local_volume(it) + width - 1) / width);
        if (rank < ferry_detail_max_warps) {
            prefixes[rank] = total;
        }
    }
    ferry_barrier(it);
    return prefixes;
}

/* The same tree over a few warps, whose number is a constant. Each item does it alone, after the
 * last barrier, so only those that use the result pay for it. The first barrier comes while the
 * value is still on its way from memory. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(reduce_few_warps)(ferry_item it,
                                                                         FERRY_DETAIL_VALUE value) {
    enum { most = FERRY_DETAIL_TOTALS_FOR(sizeof(FERRY_DETAIL_VALUE)) };
    FERRY_SHARED FERRY_DETAIL_VALUE shared[most]
        __attribute__((aligned(16), aligned(__alignof__(FERRY_DETAIL_VALUE))));
    FERRY_DETAIL_VALUE *totals = (FERRY_DETAIL_VALUE *)shared;
    uint32_t warps = ferry_warp_count(it);
    ferry_barrier(it);
    value = FERRY_DETAIL_MY(reduce_warp)(it, value, false);
    if (ferry_lane(it) == 0) {
        totals[ferry_warp_id(it)] = value;
    }
    ferry_barrier(it);
    FERRY_DETAIL_VALUE tree[most];
    FERRY_DETAIL_UNROLL
    for (uint32_t leaf = 0; leaf < most; leaf++) {
        tree[leaf] = totals[leaf < warps ? leaf : 0];
    }
    return FERRY_DETAIL_MY(fold_tree)(tree, warps - 1);
}

/* The same tree for rank 0 alone, in a group of 2^k whole warps. The first warp does all of it, so
 * the others are free at once. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(rake)(ferry_item it,
                                                             FERRY_DETAIL_VALUE value) {
    enum { most = FERRY_DETAIL_TOTALS_FOR(sizeof(FERRY_DETAIL_VALUE)) };
    FERRY_SHARED FERRY_DETAIL_VALUE shared[most * ferry_detail_segment_width]
        __attribute__((aligned(16), aligned(__alignof__(FERRY_DETAIL_VALUE))));
    FERRY_DETAIL_VALUE *values = (FERRY_DETAIL_VALUE *)shared;
    uint32_t each = ferry_warp_count(it), rank = ferry_local_rank(it);
    ferry_barrier(it);
    values[rank] = value;
    ferry_barrier(it);
    if (rank >= ferry_warp_width(it)) {
        return value;
    }
    FERRY_DETAIL_VALUE tree[most];
    FERRY_DETAIL_UNROLL
    for (uint32_t leaf = 0; leaf < most; leaf++) {
        tree[leaf] = values[rank * each + (leaf < each ? leaf : 0)];
    }
    return FERRY_DETAIL_MY(reduce_warp)(it, FERRY_DETAIL_MY(fold_tree)(tree, each - 1), false);
}

FERRY_DETAIL_COLLECTIVE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(reduce_group)(ferry_item it,
                                                                         FERRY_DETAIL_VALUE value,
                                                                         bool to_all) {
    uint32_t width = ferry_warp_width(it), warps = ferry_warp_count(it);
    if (__builtin_constant_p(warps) &&
        warps <= FERRY_DETAIL_TOTALS_FOR(sizeof(FERRY_DETAIL_VALUE))) {
#ifndef FERRY_DETAIL_WARP_STEP
        if (!to_all && (warps & (warps - 1)) == 0 &&
            ferry_local_volume(it) == warps * ferry_detail_segment_width) {
            return FERRY_DETAIL_MY(rake)(it, value);
        }
#endif
        return FERRY_DETAIL_MY(reduce_few_warps)(it, value);
    }
    (void)to_all;
    value = FERRY_DETAIL_MY(reduce_warp)(it, value, false);
    return FERRY_DETAIL_MY(share_totals)(it, value, ferry_local_rank(it) % width == 0,
                                         width)[warps - 1];
}

/* Any of the operations. Only an exclusive scan reads `initial`. */
FERRY_DETAIL_COLLECTIVE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(collect)(ferry_item it,
                                                                    ferry_detail_collective form,
                                                                    bool of_group,
                                                                    FERRY_DETAIL_VALUE value,
                                                                    FERRY_DETAIL_VALUE initial) {
    uint32_t rank = ferry_local_rank(it), width = ferry_warp_width(it);
    if (form == ferry_detail_form_reduce_to_first) {
        FERRY_DETAIL_VALUE total = FERRY_DETAIL_MY(reduce_group)(it, value, false);
        return rank == 0 ? total : value;
    }
    if (form == ferry_detail_form_reduce) {
        return of_group ? FERRY_DETAIL_MY(reduce_group)(it, value, true)
                        : FERRY_DETAIL_MY(reduce_warp)(it, value, true);
    }
    width = of_group ? ferry_detail_segment_width : width;
    FERRY_DETAIL_VALUE scanned = FERRY_DETAIL_MY(scan_lanes)(it, value, width);
    if (of_group) {
        bool is_last = rank % width == width - 1 || rank == ferry_local_volume(it) - 1;
        const FERRY_DETAIL_VALUE *prefixes =
            FERRY_DETAIL_MY(share_totals)(it, scanned, is_last, width);
        if (rank >= width && form == ferry_detail_form_scan_inclusive) {
            scanned = FERRY_DETAIL_MY(combine)(prefixes[rank / width - 1], scanned);
        } else if (rank >= width) {
            initial = FERRY_DETAIL_MY(combine)(initial, prefixes[rank / width - 1]);
        }
    }
    if (form == ferry_detail_form_scan_inclusive) {
        return scanned;
    }
#ifdef FERRY_DETAIL_UNDO
    return FERRY_DETAIL_MY(combine)(initial, FERRY_DETAIL_UNDO(scanned, value));
#else
    FERRY_DETAIL_VALUE below = ferry_warp_shuffle_up(it, scanned, 1);
    return rank % width == 0 ? initial : FERRY_DETAIL_MY(combine)(initial, below);
#endif
}
