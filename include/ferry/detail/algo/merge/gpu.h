/* Part of the templates that merge: a pass on a GPU, in two launches. The first finds where the
 * merge path enters each piece. In the second, a group merges a piece in shared memory.
 *
 * Values never enter shared memory. Each key carries its origin, by which its value is fetched. */
typedef union {
    FERRY_DETAIL_KEY key;
    FERRY_DETAIL_VALUE value;
} FERRY_DETAIL_MY(key_or_value);

enum {
    FERRY_DETAIL_MY(searchers) = 128,
    FERRY_DETAIL_MY(is_large) = FERRY_DETAIL_MY(sorts) && !FERRY_DETAIL_MY(segmented) &&
                                FERRY_DETAIL_IF_PAIRS(false, sizeof(FERRY_DETAIL_KEY) == 4),
    FERRY_DETAIL_MY(threads) =
        FERRY_DETAIL_MERGE_THREADS(sizeof(FERRY_DETAIL_KEY), FERRY_DETAIL_MY(is_large)),
    FERRY_DETAIL_MY(widest) = sizeof(FERRY_DETAIL_MY(key_or_value)),
    FERRY_DETAIL_MY(share) = FERRY_DETAIL_MERGE_SHARE(
        FERRY_DETAIL_MY(widest), FERRY_DETAIL_IF_PAIRS(true, false), FERRY_DETAIL_MY(is_large)),
    FERRY_DETAIL_MY(capacity) = FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(share)
};

/* A merge may load one key beyond the last, and never uses it. */
FERRY_DETAIL_INLINE FERRY_DETAIL_KEY *FERRY_DETAIL_MY(tile_keys)(void) {
    FERRY_SHARED FERRY_DETAIL_KEY keys[FERRY_DETAIL_MY(capacity) + 1];
    return (FERRY_DETAIL_KEY *)keys;
}

FERRY_DETAIL_INLINE uint16_t *FERRY_DETAIL_MY(tile_origins)(void) {
    FERRY_SHARED uint16_t origins[FERRY_DETAIL_IF_PAIRS(FERRY_DETAIL_MY(capacity), 1)];
    return (uint16_t *)origins;
}

/* An item's elements. Every index is a constant after unrolling, which keeps them in registers. */
typedef struct {
    FERRY_DETAIL_KEY keys[FERRY_DETAIL_MY(share)];
    uint32_t origins[FERRY_DETAIL_MY(share)];
} FERRY_DETAIL_MY(hand);

/* Where a tile's elements come from: `left_count` from `left`, and the rest from `right`. */
typedef struct {
    ferry_detail_pairs left, right;
    uint32_t left_count, count;
} FERRY_DETAIL_MY(sources);

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(load_keys)(ferry_item it, FERRY_DETAIL_JOB job,
                                                    FERRY_DETAIL_MY(sources) from, bool full) {
    size_t rank = ferry_local_rank(it);
    const char *left = from.left.keys + rank * sizeof(FERRY_DETAIL_KEY);
    const char *right =
        from.right.keys + ((ptrdiff_t)rank - from.left_count) * (ptrdiff_t)sizeof(FERRY_DETAIL_KEY);
    int32_t lefts = (int32_t)from.left_count - (int32_t)rank;
    int32_t all = (int32_t)from.count - (int32_t)rank;
    FERRY_DETAIL_KEY keys[FERRY_DETAIL_MY(share)];
    FERRY_DETAIL_ZERO(keys);
    FERRY_DETAIL_OVER_SHARE
    for (int32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        int32_t at = k * FERRY_DETAIL_MY(threads);
        if (full || at < all) {
            ferry_detail_move_element(&keys[k],
                                      (at < lefts ? left : right) + (size_t)at * sizeof keys[k],
                                      sizeof keys[k], __alignof__(keys[k]), false);
        }
    }
    FERRY_DETAIL_OVER_SHARE
    for (size_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        FERRY_DETAIL_MY(tile_keys)()[rank + k * FERRY_DETAIL_MY(threads)] =
            FERRY_DETAIL_MY(recode)(job, keys[k]);
    }
}

/* On a GPU, a copy of the code without tests of bounds is worth its size. The tiles of a segmented
 * sort are seldom full. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(is_full)(FERRY_DETAIL_MY(sources) from) {
    return FERRY_DETAIL_ON_GPU && !FERRY_DETAIL_MY(segmented) &&
           from.count == FERRY_DETAIL_MY(capacity);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(load_tile)(ferry_item it, FERRY_DETAIL_JOB job,
                                                    FERRY_DETAIL_MY(sources) from) {
    if (FERRY_DETAIL_MY(is_full)(from)) {
        FERRY_DETAIL_MY(load_keys)(it, job, from, true);
    } else {
        FERRY_DETAIL_MY(load_keys)(it, job, from, false);
    }
}

/* Whether a merge takes from the later run. A user's comparison must not see a key that lies beyond
 * its run, but the default one may, which saves instructions. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(takes_right)(FERRY_DETAIL_JOB job, bool has_left,
                                                      bool has_right, FERRY_DETAIL_KEY left,
                                                      FERRY_DETAIL_KEY right) {
#ifdef FERRY_LESS
    return !has_left || (has_right && FERRY_DETAIL_MY(less)(job, right, left));
#else
    bool is_less = FERRY_DETAIL_MY(less)(job, right, left);
    return !has_left | (has_right & is_less);
#endif
}

/* Takes the item's share, from position `first` on, of what the tile would hold if [begin, middle)
 * and [middle, end) were merged. The earlier run wins a tie. The origins are positions in the tile.
 * If it `keeps_within`, it reads nothing from `end` on, where other warps may be writing. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(merge_hand)(FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_MY(hand) * hand, uint32_t first,
                                                     uint32_t begin, uint32_t middle, uint32_t end,
                                                     bool keeps_within) {
    const FERRY_DETAIL_KEY *keys = FERRY_DETAIL_MY(tile_keys)();
    /* The positions in the two runs always add up to this, and one more with each step. */
    uint32_t sum = first + middle;
    uint32_t left = sum > end + begin ? sum - end : begin;
    for (uint32_t most = ferry_detail_min_u32(first, middle); left < most;) {
        uint32_t guess = (left + most) / 2;
        FERRY_DETAIL_KEY earlier = keys[guess], later = keys[sum - guess - 1];
        bool too_many = FERRY_DETAIL_MY(less)(job, later, earlier);
        most = too_many ? guess : most;
        left = too_many ? left : guess + 1;
    }
    uint32_t last = keeps_within ? end - 1 : UINT32_MAX;
    FERRY_DETAIL_KEY left_key = keys[left];
    FERRY_DETAIL_KEY right_key = keys[ferry_detail_min_u32(sum - left, last)];
    FERRY_DETAIL_OVER_SHARE
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        uint32_t right = sum + k - left;
        bool from_right =
            FERRY_DETAIL_MY(takes_right)(job, left < middle, right < end, left_key, right_key);
        uint32_t source = from_right ? right : left;
        FERRY_DETAIL_KEY next =
            keys[keeps_within ? ferry_detail_min_u32(source + 1, last) : (size_t)source + 1];
        hand->origins[k] = source;
        hand->keys[k] = from_right ? right_key : left_key;
        right_key = from_right ? next : right_key;
        left_key = from_right ? left_key : next;
        left = from_right ? left : left + 1;
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(lay_down)(const FERRY_DETAIL_MY(hand) * hand,
                                                   uint32_t first, uint32_t most) {
    FERRY_DETAIL_OVER_SHARE
    for (size_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        if ((uint32_t)k < most) {
            FERRY_DETAIL_MY(tile_keys)()[first + k] = hand->keys[k];
#ifdef FERRY_VALUE_TYPE
            FERRY_DETAIL_MY(tile_origins)()[first + k] = (uint16_t)hand->origins[k];
#endif
        }
    }
}

/* Where a tile's elements go: those in [begin, end) to `inner`, and the others to `outer`. */
typedef struct {
    ferry_detail_pairs inner, outer;
    uint32_t begin, end;
} FERRY_DETAIL_MY(targets);

/* All values are read before any is written, since the arrays may be the same. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(store_values)(ferry_item it, FERRY_DETAIL_MY(targets) to,
                                                       FERRY_DETAIL_MY(sources) from,
                                                       size_t words) {
    size_t size = words * sizeof(FERRY_DETAIL_VALUE);
    size_t alignment = words * __alignof__(FERRY_DETAIL_VALUE);
    const char *right = from.right.values - from.left_count * size;
    FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(share)][2];
    FERRY_DETAIL_OVER_SHARE
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        uint32_t at = ferry_local_rank(it) + k * FERRY_DETAIL_MY(threads);
        /* A choice of 0 instead meets the fault in ptxas that docs/toolchains.md describes. */
        uint32_t origin = FERRY_DETAIL_MY(tile_origins)()[ferry_detail_min_u32(at, from.count - 1)];
        const char *run = origin < from.left_count ? from.left.values : right;
        ferry_detail_move_element(values[k], run + origin * size, size, alignment, false);
    }
    ferry_barrier(it);
    FERRY_DETAIL_OVER_SHARE
    for (size_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        size_t at = ferry_local_rank(it) + k * FERRY_DETAIL_MY(threads);
        char *array = at >= to.begin && at < to.end ? to.inner.values : to.outer.values;
        if (at < from.count) {
            ferry_detail_move_element(array + at * size, values[k], size, alignment, true);
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(store_keys)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_MY(targets) to, uint32_t count,
                                                     bool full) {
    size_t rank = ferry_local_rank(it);
    FERRY_DETAIL_OVER_SHARE
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(share); k++) {
        uint32_t step = k * FERRY_DETAIL_MY(threads), at = ferry_local_rank(it) + step;
        char *array = at >= to.begin && at < to.end ? to.inner.keys : to.outer.keys;
        FERRY_DETAIL_KEY key = FERRY_DETAIL_MY(tile_keys)()[rank + step];
        if (full || at < count) {
            FERRY_DETAIL_MY(store_key)(job, array + rank * sizeof key, step, key);
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(store_tile)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_MY(targets) to,
                                                     FERRY_DETAIL_MY(sources) from) {
    if (FERRY_DETAIL_MY(is_full)(from)) {
        FERRY_DETAIL_MY(store_keys)(it, job, to, from.count, true);
    } else if (FERRY_DETAIL_ON_GPU && FERRY_DETAIL_MY(segmented) && to.begin == 0 &&
               to.end == from.count) {
        FERRY_DETAIL_MY(targets) inner = {to.inner, to.inner, 0, 0};
        FERRY_DETAIL_MY(store_keys)(it, job, inner, from.count, false);
    } else {
        FERRY_DETAIL_MY(store_keys)(it, job, to, from.count, false);
    }
#ifdef FERRY_DETAIL_ANY_VALUES
    if (FERRY_DETAIL_MY(value_size)(job) == 2 * sizeof(FERRY_DETAIL_VALUE)) {
        FERRY_DETAIL_MY(store_values)(it, to, from, 2);
    }
#endif
    if (FERRY_DETAIL_MY(value_size)(job) == sizeof(FERRY_DETAIL_VALUE)) {
        FERRY_DETAIL_MY(store_values)(it, to, from, 1);
    }
}

/* There is one piece beyond the last, so that each has a successor. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(find_pieces)(ferry_item it, FERRY_DETAIL_JOB job) {
    size_t index = ferry_global_id(it, 0);
    if (index > ferry_detail_piece_count(job.plan, FERRY_DETAIL_MERGE_KIND) ||
        ferry_detail_pass_is_idle(job.plan, FERRY_DETAIL_MERGE_KIND)) {
        return;
    }
    ferry_detail_piece piece = ferry_detail_piece_at(job.plan, FERRY_DETAIL_MERGE_KIND, index);
    if (piece.count > 0) {
        piece.left = FERRY_DETAIL_MY(search_path)(
            job, piece, piece.first, FERRY_DETAIL_MY(segmented) ? 1 : FERRY_DETAIL_MY(capacity));
    }
    job.plan.pieces[index] = piece;
}
FERRY_DETAIL_GROUP_KERNEL(FERRY_DETAIL_MY(searchers), FERRY_DETAIL_MY(find_pieces),
                          FERRY_DETAIL_JOB);

/* A piece, and where its successor starts in the earlier run. */
typedef struct {
    ferry_detail_piece piece;
    size_t next_left;
} FERRY_DETAIL_MY(found);

FERRY_DETAIL_INLINE FERRY_DETAIL_MY(found)
    FERRY_DETAIL_MY(load_piece)(FERRY_DETAIL_JOB job, size_t index) {
    FERRY_DETAIL_MY(found) found;
    size_t next = index < job.plan.tiles ? index + 1 : index + 1 - job.plan.tiles;
    ferry_detail_move_element(&found.piece, job.plan.pieces + index, sizeof found.piece, 16, false);
    ferry_detail_move_element(&found.next_left, &job.plan.pieces[next].left, sizeof(size_t), 8,
                              false);
    return found;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_MY(sources)
    FERRY_DETAIL_MY(sources_of)(FERRY_DETAIL_JOB job, FERRY_DETAIL_MY(found) found) {
    ferry_detail_piece piece = found.piece;
    /* With unsorted runs the path may step back or leap, and is then held inside the piece. */
    size_t left_end = piece.first + piece.count == piece.end ? piece.middle : found.next_left;
    FERRY_DETAIL_MY(sources)
    from = {FERRY_DETAIL_MY(left_run)(job, piece, piece.left),
            FERRY_DETAIL_MY(right_run)(job, piece, piece.middle + (piece.first - piece.left)),
            ferry_detail_beyond(left_end, piece.left, piece.count), piece.count};
    return from;
}

/* Asks for the keys of a later group's piece to be brought to the cache. Its values would be gone
 * again before it needs them. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(fetch_ahead)(FERRY_DETAIL_JOB job, size_t index) {
    enum {
        size = sizeof(FERRY_DETAIL_KEY),
        bytes = FERRY_DETAIL_MY(capacity) * FERRY_DETAIL_MY(widest) * FERRY_DETAIL_IF_PAIRS(2, 1),
        lead = FERRY_DETAIL_MERGE_AHEAD_KIB * 1024 / bytes
    };
    if (lead != 0 && index + lead < job.plan.tiles) {
        FERRY_DETAIL_MY(sources)
        later = FERRY_DETAIL_MY(sources_of)(job, FERRY_DETAIL_MY(load_piece)(job, index + lead));
        ferry_detail_warm((uintptr_t)later.left.keys, later.left_count * size);
        ferry_detail_warm((uintptr_t)later.right.keys, (later.count - later.left_count) * size);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(merge_piece)(ferry_item it, FERRY_DETAIL_JOB job,
                                                      size_t index) {
    FERRY_DETAIL_MY(found) found = FERRY_DETAIL_MY(load_piece)(job, index);
    if (!FERRY_DETAIL_MY(segmented) && ferry_local_rank(it) == 0) {
        FERRY_DETAIL_MY(fetch_ahead)(job, index);
    }
    ferry_detail_piece piece = found.piece;
    if (piece.count == 0) {
        return;
    }
    FERRY_DETAIL_MY(sources) from = FERRY_DETAIL_MY(sources_of)(job, found);
    FERRY_DETAIL_MY(load_tile)(it, job, from);
    ferry_barrier(it);

    uint32_t first = ferry_local_rank(it) * FERRY_DETAIL_MY(share);
    FERRY_DETAIL_MY(hand) hand;
    FERRY_DETAIL_MY(merge_hand)(job, &hand, first < from.count ? first : 0, 0, from.left_count,
                                from.count, false);
    ferry_barrier(it);
    FERRY_DETAIL_MY(lay_down)(&hand, first, FERRY_DETAIL_MY(share));
    ferry_barrier(it);
    ferry_detail_pairs target = FERRY_DETAIL_MY(array)(job, piece.to_spare, piece.first);
    FERRY_DETAIL_MY(targets) to = {target, target, 0, 0};
    FERRY_DETAIL_MY(store_tile)(it, job, to, from);
}

/* An item loads the very cells that it stored from, so pieces need no barrier between them. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(merge_on_groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    if (!FERRY_DETAIL_MY(segmented)) {
        FERRY_DETAIL_MY(merge_piece)(it, job, ferry_group_id(it, 0));
    } else if (!ferry_detail_pass_is_idle(job.plan, FERRY_DETAIL_MERGE_KIND)) {
        FERRY_DETAIL_KEEP_ROLLED
        for (size_t index = ferry_group_id(it, 0); index < 2 * job.plan.tiles;
             index += ferry_group_count(it, 0)) {
            FERRY_DETAIL_MY(merge_piece)(it, job, index);
        }
    }
}
/* Keys alone fit in fewer registers than a bound would allow, and then more groups run at once. */
#ifndef FERRY_VALUE_TYPE
FERRY_DETAIL_GROUP_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(merge_on_groups),
                          FERRY_DETAIL_JOB);
#else
FERRY_DETAIL_BOUNDED_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(widest) <= 16 ? 4 : 1,
                            FERRY_DETAIL_MY(merge_on_groups), FERRY_DETAIL_JOB);
#endif
