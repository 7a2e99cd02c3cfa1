/* Part of a template: an ordered reduction over a group.
 *
 * It needs the type `value` and the function `combine`. The trees are balanced and follow the
 * ranks, so their shape does not depend on the width of a warp. */
#include <ferry/detail/algo/common/warp_reduce.h>

/* Rank 0 gets the reduction of the first `count` items, which are at least one. A barrier must
 * come between two calls. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(reduce_ranks)(ferry_item it,
                                                                     FERRY_DETAIL_VALUE value,
                                                                     uint32_t count) {
    FERRY_SHARED FERRY_DETAIL_VALUE shared_totals[ferry_detail_max_warps];
    FERRY_DETAIL_VALUE *totals = (FERRY_DETAIL_VALUE *)shared_totals;
    uint32_t width = ferry_warp_width(it);
    uint32_t before = ferry_local_rank(it) - ferry_lane(it);
    uint32_t lanes = count > before ? ferry_detail_min_u32(count - before, width) : 0;
    value = FERRY_DETAIL_MY(reduce_lanes)(it, value, lanes, width);
    if (ferry_lane(it) == 0) {
        totals[ferry_warp_id(it)] = value;
    }
    ferry_barrier(it);
    if (before == 0) {
        uint32_t warps = (count + width - 1) / width;
        if (ferry_lane(it) < warps) {
            value = totals[ferry_lane(it)];
        }
        value = FERRY_DETAIL_MY(reduce_lanes)(it, value, warps, ferry_warp_count(it));
    }
    return value;
}
