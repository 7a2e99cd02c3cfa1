/* Part of the templates that sort by merging: a GPU's group sorts a tile in shared memory.
 *
 * Each item sorts its share, and then runs are merged in pairs. Of a pair, only the segment that
 * lies in both runs is merged. An element outside all segments counts as a segment of its own.
 */

/* A bit for each element from `first` on that lies before `position`. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(bits_before)(uint32_t position, uint32_t first) {
    return (1U << ferry_detail_beyond(position, first, FERRY_DETAIL_MY(share))) - 1;
}

/* A bit for each element of a share that begins a segment. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(heads_of)(FERRY_DETAIL_JOB job,
                                                       ferry_detail_sort_tile tile, uint32_t first) {
    uint32_t heads = FERRY_DETAIL_MY(bits_before)(tile.sorted_begin, first) |
                     ~FERRY_DETAIL_MY(bits_before)(tile.sorted_end, first);
    if (FERRY_DETAIL_MY(segmented) && first < tile.count) {
        heads |= ferry_detail_heads_from(job.plan.heads, tile.start + first);
    }
    return heads & ((1U << FERRY_DETAIL_MY(share)) - 1);
}

/* Swaps only neighbours, so it is stable. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_hand)(FERRY_DETAIL_JOB job,
                                                    FERRY_DETAIL_MY(hand) * hand, uint32_t first,
                                                    uint32_t heads) {
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        hand->keys[k] = FERRY_DETAIL_MY(tile_keys)()[first + k];
        hand->origins[k] = first + k;
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t sweeps = 0; sweeps < FERRY_DETAIL_MY(share); sweeps += 2) {
        FERRY_DETAIL_UNROLL
        for (uint32_t step = 1; step < FERRY_DETAIL_MY(share); step++) {
            /* The odd places, and then the even ones. */
            uint32_t half = FERRY_DETAIL_MY(share) / 2;
            uint32_t k = step <= half ? 2 * step - 1 : 2 * (step - half);
            FERRY_DETAIL_KEY earlier = hand->keys[k - 1], later = hand->keys[k];
            uint32_t earlier_origin = hand->origins[k - 1], later_origin = hand->origins[k];
            bool swap = (heads >> k & 1) == 0 && FERRY_DETAIL_MY(less)(job, later, earlier);
            hand->keys[k - 1] = swap ? later : earlier;
            hand->keys[k] = swap ? earlier : later;
            hand->origins[k - 1] = swap ? later_origin : earlier_origin;
            hand->origins[k] = swap ? earlier_origin : later_origin;
        }
    }
}

/* Waits for the items that hold a pair of runs, of `items` shares each. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(wait_for_pair)(ferry_item it, uint32_t items) {
    if (items < ferry_detail_segment_width) {
        ferry_warp_barrier(it);
    } else {
        ferry_barrier(it);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_tile)(ferry_item it, FERRY_DETAIL_JOB job,
                                                    uint32_t count, uint32_t heads) {
    /* For each item, the first and the last head in its run. */
    FERRY_SHARED uint32_t run_heads[FERRY_DETAIL_MY(threads)];
    uint32_t rank = ferry_local_rank(it), first = rank * FERRY_DETAIL_MY(share);
    uint32_t first_head = heads != 0 ? first + (uint32_t)__builtin_ctz(heads) : UINT16_MAX;
    uint32_t last_head = heads != 0 ? first + 31 - (uint32_t)__builtin_clz(heads) : 0;
    FERRY_DETAIL_MY(hand) hand;
    FERRY_DETAIL_MY(sort_hand)(job, &hand, first, heads);
    FERRY_DETAIL_MY(lay_down)(&hand, first);
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t items = 1; items * FERRY_DETAIL_MY(share) < count; items *= 2) {
        uint32_t begin = (rank & ~(2 * items - 1)) * FERRY_DETAIL_MY(share);
        uint32_t middle = begin + items * FERRY_DETAIL_MY(share);
        uint32_t end = ferry_detail_min_u32(middle + items * FERRY_DETAIL_MY(share), count);
        if (FERRY_DETAIL_MY(segmented)) {
            run_heads[rank] = first_head << 16 | last_head;
        }
        FERRY_DETAIL_MY(wait_for_pair)(it, items);
        if (FERRY_DETAIL_MY(segmented)) {
            uint32_t left = run_heads[rank & ~items], right = run_heads[rank | items];
            begin = (left & UINT16_MAX) > begin ? left & UINT16_MAX : begin;
            end = ferry_detail_min_u32(end, right >> 16);
            first_head = ferry_detail_min_u32(left, right) >> 16;
            last_head = ((right & UINT16_MAX) != 0 ? right : left) & UINT16_MAX;
        }
        bool merges = middle < end && first < end && first + FERRY_DETAIL_MY(share) > begin;
        if (merges) {
            FERRY_DETAIL_MY(merge_hand)(job, &hand, first, begin, middle, end,
                                        FERRY_DETAIL_MY(segmented));
#ifdef FERRY_VALUE_TYPE
            FERRY_DETAIL_UNROLL
            for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
                hand.origins[k] = FERRY_DETAIL_MY(tile_origins)()[hand.origins[k]];
            }
#endif
        }
        FERRY_DETAIL_MY(wait_for_pair)(it, items);
        if (merges) {
            FERRY_DETAIL_MY(lay_down)(&hand, first);
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_on_groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    ferry_detail_sort_tile tile =
        FERRY_DETAIL_MY(tile_at)(job, ferry_group_id(it, 0), FERRY_DETAIL_MY(capacity));
    if (tile.count == 0) {
        return;
    }
    uint32_t heads =
        FERRY_DETAIL_MY(heads_of)(job, tile, ferry_local_rank(it) * FERRY_DETAIL_MY(share));
    ferry_detail_pairs in = FERRY_DETAIL_MY(skip)(job, job.plan.a, tile.start);
    FERRY_DETAIL_MY(sources) from = {in, in, 0, tile.count};
    FERRY_DETAIL_MY(load_tile)(it, job, from);
    ferry_barrier(it);
    FERRY_DETAIL_MY(sort_tile)(it, job, tile.count, heads);
    ferry_barrier(it);

    bool all_to_spare = !FERRY_DETAIL_MY(segmented) && tile.out_end == 0;
    FERRY_DETAIL_MY(targets) to = {
        FERRY_DETAIL_MY(array)(job, all_to_spare, tile.start),
        FERRY_DETAIL_MY(array)(job, all_to_spare || FERRY_DETAIL_MY(segmented), tile.start),
        tile.out_begin, tile.out_end};
    FERRY_DETAIL_MY(store_tile)(it, job, to, from);
}
FERRY_DETAIL_BOUNDED_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(widest) <= 16 ? 4 : 1,
                            FERRY_DETAIL_MY(sort_on_groups), FERRY_DETAIL_JOB);
