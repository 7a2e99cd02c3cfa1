/* Part of the templates that sort by merging: a GPU's group sorts a tile in shared memory.
 *
 * Each item sorts its share, and then runs are merged in pairs. Of a pair, only the segment that
 * lies in both runs is merged. An element outside all segments counts as a segment of its own.
 *
 * Once no segment is longer than a run, none is cut twice, and one last round mends all the
 * cuts. */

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

/* Orders two elements of a hand, unless a segment begins between them. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(order_two)(FERRY_DETAIL_JOB job,
                                                    FERRY_DETAIL_MY(hand) * hand, uint32_t heads,
                                                    uint32_t i, uint32_t k) {
    FERRY_DETAIL_KEY earlier = hand->keys[i], later = hand->keys[k];
    uint32_t earlier_origin = hand->origins[i], later_origin = hand->origins[k];
    bool swap =
        (heads & ((2U << k) - (2U << i))) == 0 && FERRY_DETAIL_MY(less)(job, later, earlier);
    hand->keys[i] = swap ? later : earlier;
    hand->keys[k] = swap ? earlier : later;
    hand->origins[i] = swap ? later_origin : earlier_origin;
    hand->origins[k] = swap ? earlier_origin : later_origin;
}

#if defined(FERRY_DETAIL_TIES_ARE_ALIKE)
/* Batcher's merge exchange, which takes half the steps of a stable network. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_hand)(FERRY_DETAIL_JOB job,
                                                    FERRY_DETAIL_MY(hand) * hand, uint32_t heads) {
    enum { bits = 5 };
    FERRY_DETAIL_OVER_SHARE
    for (uint32_t stage = 0; stage < bits; stage++) {
        uint32_t bit = 1U << (bits - 1 - stage);
        FERRY_DETAIL_OVER_SHARE
        for (uint32_t step = 0; step < bits; step++) {
            uint32_t gap = step == 0 ? bit : (1U << (bits - step)) - bit;
            FERRY_DETAIL_OVER_SHARE
            for (uint32_t i = 0; i < FERRY_DETAIL_MY(share); i++) {
                if (step <= stage && i + gap < FERRY_DETAIL_MY(share) &&
                    ((i & bit) == 0) == (step == 0)) {
                    FERRY_DETAIL_MY(order_two)(job, hand, heads, i, i + gap);
                }
            }
        }
    }
}
#else
/* Swaps only neighbours, so it is stable. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_hand)(FERRY_DETAIL_JOB job,
                                                    FERRY_DETAIL_MY(hand) * hand, uint32_t heads) {
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t sweeps = 0; sweeps < FERRY_DETAIL_MY(share); sweeps += 2) {
        FERRY_DETAIL_OVER_SHARE
        for (uint32_t step = 1; step < FERRY_DETAIL_MY(share); step++) {
            /* The odd places, and then the even ones. */
            uint32_t half = FERRY_DETAIL_MY(share) / 2;
            uint32_t k = step <= half ? 2 * step - 1 : 2 * (step - half);
            FERRY_DETAIL_MY(order_two)(job, hand, heads, k - 1, k);
        }
    }
}
#endif

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_share)(FERRY_DETAIL_JOB job, uint32_t first,
                                                     uint32_t heads) {
    FERRY_DETAIL_MY(hand) hand;
    FERRY_DETAIL_OVER_SHARE
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        hand.keys[k] = FERRY_DETAIL_MY(tile_keys)()[first + k];
        hand.origins[k] = first + k;
    }
    FERRY_DETAIL_MY(sort_hand)(job, &hand, heads);
    FERRY_DETAIL_MY(lay_down)(&hand, first, FERRY_DETAIL_MY(share));
}

/* For each share, the segment that holds the element before it: its end, times 2^16, and its
 * begin. */
FERRY_DETAIL_INLINE uint32_t *FERRY_DETAIL_MY(spans)(void) {
    FERRY_SHARED uint32_t spans[FERRY_DETAIL_MY(threads)];
    return (uint32_t *)spans;
}

/* Fills in the spans, and returns the length of the longest segment that lies in several shares. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(find_spans)(ferry_item it, uint32_t count,
                                                         uint32_t heads) {
    FERRY_SHARED uint32_t ends[FERRY_DETAIL_MY(threads)]; /* of each share's last segment */
    uint32_t rank = ferry_local_rank(it), first = rank * FERRY_DETAIL_MY(share);
    ends[rank] = count;
    uint32_t last_head = heads != 0 ? first + 31 - (uint32_t)__builtin_clz(heads) : 0;
    uint32_t begin = ferry_group_scan_exclusive(it, last_head, FERRY_MAX);
    ferry_barrier(it);
    if (heads != 0 && rank > 0) {
        ends[begin / FERRY_DETAIL_MY(share)] = first + (uint32_t)__builtin_ctz(heads);
    }
    ferry_barrier(it);
    uint32_t end = rank > 0 ? ends[begin / FERRY_DETAIL_MY(share)] : 0;
    FERRY_DETAIL_MY(spans)()[rank] = end << 16 | begin;
    return ferry_group_reduce(it, end > first ? end - begin : 0, FERRY_MAX);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(wait_for_pair)(ferry_item it, bool in_one_warp) {
    if (in_one_warp) {
        ferry_warp_barrier(it);
    } else {
        ferry_barrier(it);
    }
}

/* Merges pairs of runs of `items` shares each. A round that `mends` has the items of each run merge
 * the segment that is cut at its start instead. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(merge_round)(ferry_item it, FERRY_DETAIL_JOB job,
                                                      uint32_t items, uint32_t count, bool mends) {
    uint32_t rank = ferry_local_rank(it), first = rank * FERRY_DETAIL_MY(share);
    uint32_t leader = (rank & ~(items - 1)) | (mends ? 0 : items); /* of the later run */
    uint32_t middle = leader * FERRY_DETAIL_MY(share), run = items * FERRY_DETAIL_MY(share);
    uint32_t begin = middle - run, end = ferry_detail_min_u32(middle + run, count);
    bool in_one_warp = !mends && items < ferry_detail_segment_width;
    FERRY_DETAIL_MY(wait_for_pair)(it, in_one_warp);
    uint32_t most = FERRY_DETAIL_MY(share);
    if (FERRY_DETAIL_MY(segmented)) {
        uint32_t span = FERRY_DETAIL_MY(spans)()[leader];
        begin = mends || (span & UINT16_MAX) > begin ? span & UINT16_MAX : begin;
        end = ferry_detail_min_u32(end, span >> 16);
        first -= mends ? middle - begin : 0;
        uint32_t stop = ferry_detail_min_u32(first + FERRY_DETAIL_MY(share), end);
        first = first > begin ? first : begin;
        most = stop > first ? stop - first : 0;
    }
    FERRY_DETAIL_MY(hand) hand;
    bool merges = middle < end && first < end && most > 0;
    if (merges) {
        FERRY_DETAIL_MY(merge_hand)(job, &hand, first, begin, middle, end, true);
#ifdef FERRY_VALUE_TYPE
        FERRY_DETAIL_OVER_SHARE
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
            hand.origins[k] = k < most ? FERRY_DETAIL_MY(tile_origins)()[hand.origins[k]] : 0;
        }
#endif
    }
    FERRY_DETAIL_MY(wait_for_pair)(it, in_one_warp);
    if (merges) {
        FERRY_DETAIL_MY(lay_down)(&hand, first, most);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_tile)(ferry_item it, FERRY_DETAIL_JOB job,
                                                    uint32_t count, uint32_t heads) {
    uint32_t longest =
        FERRY_DETAIL_MY(segmented) ? FERRY_DETAIL_MY(find_spans)(it, count, heads) : count;
    ferry_barrier(it);
    FERRY_DETAIL_MY(sort_share)(job, ferry_local_rank(it) * FERRY_DETAIL_MY(share), heads);
    bool mends = false;
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t items = 1; items * FERRY_DETAIL_MY(share) < count && !mends; items *= 2) {
        mends = longest <= items * FERRY_DETAIL_MY(share);
        FERRY_DETAIL_MY(merge_round)(it, job, items, count, mends);
    }
    ferry_barrier(it);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_on_groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    if (!FERRY_DETAIL_MY(segmented) && ferry_global_id(it, 0) == 0) {
        ferry_detail_check_counted(job.plan.n, job.plan.count, job.plan.count_error);
    }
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
/* Keys alone go without a bound, as in a pass. */
#ifndef FERRY_VALUE_TYPE
FERRY_DETAIL_GROUP_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(sort_on_groups),
                          FERRY_DETAIL_JOB);
#else
FERRY_DETAIL_BOUNDED_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(widest) <= 16 ? 4 : 1,
                            FERRY_DETAIL_MY(sort_on_groups), FERRY_DETAIL_JOB);
#endif
