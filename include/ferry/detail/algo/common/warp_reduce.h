/* Part of a template: an ordered reduction over a warp, as a balanced tree that follows the lanes.
 * It needs the type `value` and the function `combine`. */

/* Lane 0 gets the reduction of the first `count` lanes. The others' values are never combined. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(reduce_lanes)(ferry_item it,
                                                                     FERRY_DETAIL_VALUE value,
                                                                     uint32_t count,
                                                                     uint32_t at_most) {
    FERRY_DETAIL_UNROLL
    for (uint32_t distance = 1; distance < at_most; distance *= 2) {
        FERRY_DETAIL_VALUE above = ferry_warp_shuffle_down(it, value, distance);
        if (ferry_lane(it) + distance < count) {
            value = FERRY_DETAIL_MY(combine)(value, above);
        }
    }
    return value;
}
