/* Part of ferry/algo/group_sort.h: a merge sort.
 *
 * Each item sorts its own keys, and then runs are merged in pairs through shared memory. In each
 * round an item searches for where its share of the output begins, and merges just that share.
 * Values move once, at the end: until then each key carries its origin, its first position.
 *
 * Every index into an item's arrays is a constant after unrolling, which keeps them in
 * registers. */

typedef union {
    struct {
        FERRY_DETAIL_KEY keys[FERRY_DETAIL_SPREAD(FERRY_DETAIL_MY(capacity))];
#ifdef FERRY_VALUE_TYPE
        uint16_t origins[FERRY_DETAIL_SPREAD(FERRY_DETAIL_MY(capacity))];
#endif
    } runs;
#ifdef FERRY_VALUE_TYPE
    FERRY_DETAIL_VALUE values[FERRY_DETAIL_SPREAD(FERRY_DETAIL_MY(capacity))];
#endif
} FERRY_DETAIL_MY(table);

/* Each use begins with a barrier, since other items may still be reading it. */
FERRY_DETAIL_INLINE FERRY_DETAIL_MY(table) * FERRY_DETAIL_MY(shared_table)(void) {
    FERRY_SHARED FERRY_DETAIL_MY(table) table;
    return (FERRY_DETAIL_MY(table) *)(void *)&table;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_KEY FERRY_DETAIL_MY(key_at)(uint32_t position) {
    return FERRY_DETAIL_MY(shared_table)()->runs.keys[FERRY_DETAIL_SPREAD(position)];
}

/* Swaps only neighbours, so it is stable. The item's keys begin at position `first`. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_share)(FERRY_DETAIL_KEY *keys, uint16_t *origins,
                                                     uint32_t first, uint32_t count) {
    FERRY_DETAIL_UNROLL
    for (uint32_t round = 0; round < FERRY_DETAIL_MY(share); round++) {
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 1; k < FERRY_DETAIL_MY(share); k++) {
            if ((k + round) % 2 == 1 && first + k < count &&
                FERRY_DETAIL_MY(less)(keys[k], keys[k - 1])) {
                FERRY_DETAIL_KEY key = keys[k];
                keys[k] = keys[k - 1];
                keys[k - 1] = key;
                uint16_t origin = origins[k];
                origins[k] = origins[k - 1];
                origins[k - 1] = origin;
            }
        }
    }
}

/* How many of the first `merged` outputs come from the run [begin, middle), the others coming from
 * [middle, end). It stays inside both runs whatever the comparison says. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(split)(uint32_t begin, uint32_t middle, uint32_t end,
                                                    uint32_t merged) {
    uint32_t fewest = merged - ferry_detail_min_u32(merged, end - middle);
    uint32_t most = ferry_detail_min_u32(merged, middle - begin);
    while (fewest < most) {
        uint32_t guess = (fewest + most) / 2;
        if (FERRY_DETAIL_MY(less)(FERRY_DETAIL_MY(key_at)(middle + merged - guess - 1),
                                  FERRY_DETAIL_MY(key_at)(begin + guess))) {
            most = guess;
        } else {
            fewest = guess + 1;
        }
    }
    return fewest;
}

/* Takes the item's share of the merge of [begin, middle) and [middle, end), from position `first`
 * on, which is below `end`. The earlier run wins a tie. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(merge_share)(FERRY_DETAIL_KEY *keys, uint16_t *origins,
                                                      uint32_t first, uint32_t begin,
                                                      uint32_t middle, uint32_t end) {
    (void)origins;
    uint32_t left = begin + FERRY_DETAIL_MY(split)(begin, middle, end, first - begin);
    uint32_t right = middle + (first - left);
    /* The key of a run that has ended is loaded from in bounds, and never compared. */
    FERRY_DETAIL_KEY left_key = FERRY_DETAIL_MY(key_at)(left);
    FERRY_DETAIL_KEY right_key = FERRY_DETAIL_MY(key_at)(ferry_detail_min_u32(right, end - 1));
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        if (first + k < end) {
            bool from_right =
                left == middle || (right < end && FERRY_DETAIL_MY(less)(right_key, left_key));
            uint32_t source = from_right ? right : left;
            FERRY_DETAIL_KEY next =
                FERRY_DETAIL_MY(key_at)(ferry_detail_min_u32(source + 1, end - 1));
#ifdef FERRY_VALUE_TYPE
            origins[k] = FERRY_DETAIL_MY(shared_table)()->runs.origins[FERRY_DETAIL_SPREAD(source)];
#endif
            if (from_right) {
                keys[k] = right_key;
                right_key = next;
                right++;
            } else {
                keys[k] = left_key;
                left_key = next;
                left++;
            }
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(publish_share)(const FERRY_DETAIL_KEY *keys,
                                                        const uint16_t *origins, uint32_t first,
                                                        uint32_t count) {
    (void)origins;
    FERRY_DETAIL_MY(table) *table = FERRY_DETAIL_MY(shared_table)();
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        if (first + k < count) {
            table->runs.keys[FERRY_DETAIL_SPREAD(first + k)] = keys[k];
#ifdef FERRY_VALUE_TYPE
            table->runs.origins[FERRY_DETAIL_SPREAD(first + k)] = origins[k];
#endif
        }
    }
}

FERRY_DETAIL_COLLECTIVE void FERRY_DETAIL_MY(sort_keys)(ferry_item it, FERRY_DETAIL_KEY *keys,
                                                        uint16_t *origins, uint32_t count) {
    uint32_t rank = ferry_local_rank(it), first = rank * FERRY_DETAIL_MY(share);
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        origins[k] = (uint16_t)(first + k);
    }
    FERRY_DETAIL_MY(sort_share)(keys, origins, first, count);
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t items = 1; items * FERRY_DETAIL_MY(share) < count; items *= 2) {
        ferry_barrier(it);
        FERRY_DETAIL_MY(publish_share)(keys, origins, first, count);
        ferry_barrier(it);
        uint32_t run = items * FERRY_DETAIL_MY(share);
        uint32_t begin = (rank & ~(2 * items - 1)) * FERRY_DETAIL_MY(share);
        if (first < count && begin + run < count) {
            FERRY_DETAIL_MY(merge_share)(keys, origins, first, begin, begin + run,
                                         ferry_detail_min_u32(begin + 2 * run, count));
        }
    }
}

#ifdef FERRY_VALUE_TYPE
FERRY_DETAIL_COLLECTIVE void FERRY_DETAIL_MY(fetch_values)(ferry_item it,
                                                           FERRY_DETAIL_VALUE *values,
                                                           const uint16_t *origins,
                                                           uint32_t count) {
    FERRY_DETAIL_MY(table) *table = FERRY_DETAIL_MY(shared_table)();
    uint32_t first = ferry_local_rank(it) * FERRY_DETAIL_MY(share);
    ferry_barrier(it);
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        if (first + k < count) {
            table->values[FERRY_DETAIL_SPREAD(first + k)] = values[k];
        }
    }
    ferry_barrier(it);
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        if (first + k < count) {
            values[k] = table->values[FERRY_DETAIL_SPREAD(origins[k])];
        }
    }
}
#endif
