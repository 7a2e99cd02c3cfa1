/* Part of the templates that sort by merging: a GPU's group sorts a tile in shared memory.
 *
 * Each item sorts its share, and then runs are merged in pairs. Of a pair, only the segment that
 * lies in both runs is merged. An element outside all segments counts as a segment of its own.
 *
 * Where all segments are short, runs do not grow. Shares are merged with their left and right
 * neighbours in turn, which takes only as many rounds as a segment lies in shares.
 */

/* A bit for each element from `first` on that lies before `position`. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(bits_before)(uint32_t position, uint32_t first) {
    return (1U << ferry_detail_beyond(position, first, FERRY_DETAIL_MY(share))) - 1;
}

/* A bit for each element of a share that begins a segment. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(heads_of)(FERRY_DETAIL_JOB job,
                                                       ferry_detail_sort_tile tile,
                                                       uint32_t first) {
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
    FERRY_DETAIL_OVER_SHARE
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        hand->keys[k] = FERRY_DETAIL_MY(tile_keys)()[first + k];
        hand->origins[k] = first + k;
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t sweeps = 0; sweeps < FERRY_DETAIL_MY(share); sweeps += 2) {
        FERRY_DETAIL_OVER_SHARE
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

/* For each item, the first head of its run in the upper half of a word, and the last in the lower.
 */
FERRY_DETAIL_INLINE uint32_t *FERRY_DETAIL_MY(run_heads)(void) {
    FERRY_SHARED uint32_t run_heads[FERRY_DETAIL_MY(threads)];
    return (uint32_t *)run_heads;
}

/* A bound on the shares that one segment lies in, or 0 if that is above the limit. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(widest_segment)(ferry_item it) {
    bool reaches = true;
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t shares = 2; shares <= FERRY_DETAIL_MERGE_NEIGHBOUR_ROUNDS; shares++) {
        uint32_t other = ferry_local_rank(it) + shares - 2;
        reaches = reaches && other < FERRY_DETAIL_MY(threads) &&
                  FERRY_DETAIL_MY(run_heads)()[other] >> 16 == UINT16_MAX;
        if (!ferry_barrier_any(it, reaches)) {
            return shares;
        }
    }
    return 0;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(wait_for_pair)(ferry_item it, bool in_one_warp) {
    if (in_one_warp) {
        ferry_warp_barrier(it);
    } else {
        ferry_barrier(it);
    }
}

/* Merges two runs of `items` shares each, from the share of item `leader` on. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(merge_pair)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     uint32_t leader, uint32_t items,
                                                     uint32_t count, bool by_neighbours) {
    uint32_t rank = ferry_local_rank(it), first = rank * FERRY_DETAIL_MY(share);
    uint32_t begin = leader * FERRY_DETAIL_MY(share);
    uint32_t middle = begin + items * FERRY_DETAIL_MY(share);
    uint32_t end = ferry_detail_min_u32(middle + items * FERRY_DETAIL_MY(share), count);
    bool in_one_warp = !by_neighbours && items < ferry_detail_segment_width;
    FERRY_DETAIL_MY(wait_for_pair)(it, in_one_warp);
    uint32_t joined = 0;
    if (FERRY_DETAIL_MY(segmented)) {
        uint32_t left = FERRY_DETAIL_MY(run_heads)()[leader];
        uint32_t right = FERRY_DETAIL_MY(run_heads)()[(leader + items) % FERRY_DETAIL_MY(threads)];
        begin = (left & UINT16_MAX) > begin ? left & UINT16_MAX : begin;
        end = ferry_detail_min_u32(end, right >> 16);
        joined = ferry_detail_min_u32(left, right) >> 16 << 16 |
                 (((right & UINT16_MAX) != 0 ? right : left) & UINT16_MAX);
    }
    FERRY_DETAIL_MY(hand) hand;
    bool merges = middle < end && first < end && first + FERRY_DETAIL_MY(share) > begin;
    if (merges) {
        FERRY_DETAIL_MY(merge_hand)(job, &hand, first, begin, middle, end,
                                    FERRY_DETAIL_MY(segmented));
#ifdef FERRY_VALUE_TYPE
        FERRY_DETAIL_OVER_SHARE
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
            hand.origins[k] = FERRY_DETAIL_MY(tile_origins)()[hand.origins[k]];
        }
#endif
    }
    FERRY_DETAIL_MY(wait_for_pair)(it, in_one_warp);
    if (merges) {
        FERRY_DETAIL_MY(lay_down)(&hand, first);
    }
    if (FERRY_DETAIL_MY(segmented) && !by_neighbours) {
        FERRY_DETAIL_MY(run_heads)()[rank] = joined;
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_tile)(ferry_item it, FERRY_DETAIL_JOB job,
                                                    uint32_t count, uint32_t heads) {
    uint32_t rank = ferry_local_rank(it), first = rank * FERRY_DETAIL_MY(share);
    if (FERRY_DETAIL_MY(segmented)) {
        uint32_t first_head = heads != 0 ? first + (uint32_t)__builtin_ctz(heads) : UINT16_MAX;
        uint32_t last_head = heads != 0 ? first + 31 - (uint32_t)__builtin_clz(heads) : 0;
        FERRY_DETAIL_MY(run_heads)()[rank] = first_head << 16 | last_head;
    }
    ferry_barrier(it);
    uint32_t widest = FERRY_DETAIL_MY(segmented) ? FERRY_DETAIL_MY(widest_segment)(it) : 0;
    FERRY_DETAIL_MY(hand) hand;
    FERRY_DETAIL_MY(sort_hand)(job, &hand, first, heads);
    FERRY_DETAIL_MY(lay_down)(&hand, first);
    bool by_neighbours = widest > 0;
    uint32_t rounds =
        by_neighbours
            ? widest
            : ferry_detail_passes_for(ferry_detail_divide_up(count, FERRY_DETAIL_MY(share)));
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t round = 0; round < rounds; round++) {
        uint32_t items = by_neighbours ? 1 : 1U << round;
        /* In an odd round the first item follows the last, which has nothing to merge with. */
        uint32_t leader = by_neighbours ? (rank - (rank + round) % 2) % FERRY_DETAIL_MY(threads)
                                        : rank & ~(2 * items - 1);
        FERRY_DETAIL_MY(merge_pair)(it, job, leader, items, count, by_neighbours);
    }
    ferry_barrier(it);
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
    FERRY_DETAIL_MY(sort_tile)(it, job, tile.count, heads);

    bool all_to_spare = !FERRY_DETAIL_MY(segmented) && tile.out_end == 0;
    FERRY_DETAIL_MY(targets)
    to = {FERRY_DETAIL_MY(array)(job, all_to_spare, tile.start),
          FERRY_DETAIL_MY(array)(job, all_to_spare || FERRY_DETAIL_MY(segmented), tile.start),
          tile.out_begin, tile.out_end};
    FERRY_DETAIL_MY(store_tile)(it, job, to, from);
}
FERRY_DETAIL_BOUNDED_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(widest) <= 16 ? 4 : 1,
                            FERRY_DETAIL_MY(sort_on_groups), FERRY_DETAIL_JOB);
