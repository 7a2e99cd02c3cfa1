/* Part of instance.h: the path for a GPU, in one launch. A group takes a tile and a thread a
 * share. Each warp loads and stores its own shares, so it need not wait for the others. */
#define FERRY_DETAIL_LOOKBACK_TYPE FERRY_DETAIL_CARRY
#define FERRY_DETAIL_LOOKBACK_COMBINE(a, b) FERRY_DETAIL_MY(join)(lookback.operation, a, b)
#ifdef FERRY_DETAIL_SCAN_BY_KEY
/* The heads of a span fit the low half of their count. */
#define FERRY_DETAIL_LOOKBACK_SHORT_BYTES (offsetof(FERRY_DETAIL_CARRY, heads) + sizeof(uint32_t))
#endif
#include <ferry/detail/algo/common/lookback.h>

#if defined(FERRY_DETAIL_SCAN_BY_KEY)
/* A warp's shares have whole words of the map to themselves. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(mark_heads)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_SPACE *space,
                                                     ferry_detail_scan_tile tile) {
    ferry_detail_scan_team warp = {ferry_lane(it), ferry_warp_width(it)};
    uint32_t length = warp.size * FERRY_DETAIL_MY(share), begin = ferry_warp_id(it) * length;
    FERRY_DETAIL_UNROLL
    for (uint32_t word = 0; word < length / 32; word += warp.size) {
        if (word + warp.rank < length / 32) {
            space->heads[begin / 32 + word + warp.rank] = 0;
        }
    }
    ferry_warp_barrier(it);
    FERRY_DETAIL_FOR_KEYS(job.plan, mark_keys, warp, job.plan, tile.first, begin,
                          ferry_detail_min_u32(begin + length, tile.count), space->heads);
}
#elif defined(FERRY_DETAIL_SCAN_BY_SEGMENT)
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(mark_heads)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_SPACE *space,
                                                     ferry_detail_scan_tile tile) {
    ferry_detail_scan_team group = {ferry_local_rank(it), FERRY_DETAIL_MY(threads)};
    for (uint32_t word = group.rank; word < FERRY_DETAIL_MY(head_words); word += group.size) {
        space->heads[word] = 0;
    }
    for (uint32_t side = ferry_warp_id(it); side < 2; side += ferry_warp_count(it)) {
        size_t found =
            ferry_detail_find_boundary_in_warp(it, job.plan, ferry_detail_tile_edge(tile, side));
        if (ferry_lane(it) == 0) {
            *(side == 0 ? &space->boundaries.begin : &space->boundaries.end) = found;
        }
    }
    if (group.rank == group.size - 1 && job.plan.form != ferry_detail_write_totals) {
        FERRY_DETAIL_MY(note_extent)(job, space);
    }
    ferry_barrier(it);
    ferry_detail_boundaries own = space->boundaries;
    ferry_detail_mark_offsets(group, job.plan, own, tile, space->heads);
}
#endif

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(fetch_ahead)(FERRY_DETAIL_JOB job, size_t index,
                                                      size_t n) {
    size_t in_bytes = job.plan.in_bytes, key_bytes = job.plan.key_bytes;
    if (job.plan.tiles_ahead == 0) {
        return;
    }
    ferry_detail_scan_tile later =
        ferry_detail_scan_tile_at(index + job.plan.tiles_ahead, FERRY_DETAIL_MY(tile), n);
    ferry_detail_warm(job.plan.in + later.first * in_bytes, (uint32_t)(later.count * in_bytes));
    ferry_detail_warm(job.plan.keys + later.first * key_bytes, (uint32_t)(later.count * key_bytes));
}

#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
/* The tile in which the segment starts that reaches into this one. If a reduction does not end it
 * here, no earlier tile matters. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(horizon)(FERRY_DETAIL_JOB job, FERRY_DETAIL_SPACE *space,
                                                    size_t index) {
    ferry_detail_boundaries own = space->boundaries;
    if (own.end <= own.begin && job.plan.form == ferry_detail_write_totals) {
        return index;
    }
    size_t start = own.begin > 0 ? ferry_detail_offset(job.plan, own.begin - 1) : 0;
    return ferry_detail_min_size(start / FERRY_DETAIL_MY(tile), index);
}
#endif

/* The first warp turns the totals of `warps` warps into running ones, and asks what precedes the
 * tile. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(link_tile)(ferry_item it, ferry_detail_lookback lookback,
                                                    FERRY_DETAIL_CARRY *through_warp,
                                                    uint32_t warps,
                                                    FERRY_DETAIL_CARRY *before_tile) {
    FERRY_DETAIL_CARRY total;
    FERRY_DETAIL_ZERO(total);
    if (ferry_lane(it) == 0) {
        total = through_warp[0];
        FERRY_DETAIL_UNROLL
        for (uint32_t warp = 1; warp < ferry_warp_count(it); warp++) {
            if (warp < warps) {
                FERRY_DETAIL_CARRY own = through_warp[warp];
                total = FERRY_DETAIL_MY(join)(lookback.operation, total, own);
                through_warp[warp] = total;
            }
        }
    }
    FERRY_DETAIL_CARRY before = FERRY_DETAIL_MY(look_back)(it, lookback, total);
    if (ferry_lane(it) == 0) {
        *before_tile = before;
    }
}

/* The first `shares` threads give their totals, and get those of the lanes below theirs. */
FERRY_DETAIL_INLINE FERRY_DETAIL_CARRY FERRY_DETAIL_MY(scan_warp)(ferry_item it,
                                                                  FERRY_DETAIL_SPACE *space,
                                                                  uint32_t operation,
                                                                  uint32_t shares,
                                                                  FERRY_DETAIL_CARRY total) {
    uint32_t rank = ferry_local_rank(it), lane = ferry_lane(it);
    FERRY_DETAIL_UNROLL
    for (uint32_t distance = 1; distance < ferry_warp_width(it); distance *= 2) {
        FERRY_DETAIL_CARRY below = ferry_warp_shuffle_up(it, total, distance);
        if (lane >= distance && rank < shares) {
            total = FERRY_DETAIL_MY(join)(operation, below, total);
        }
    }
    if (rank < shares && (lane + 1 == ferry_warp_width(it) || rank + 1 == shares)) {
        space->through_warp[ferry_warp_id(it)] = total;
    }
    return ferry_warp_shuffle_up(it, total, 1);
}

/* The same, but they get the totals of all elements before theirs. */
FERRY_DETAIL_INLINE FERRY_DETAIL_CARRY FERRY_DETAIL_MY(all_before)(ferry_item it,
                                                                   FERRY_DETAIL_JOB job,
                                                                   FERRY_DETAIL_SPACE *space,
                                                                   ferry_detail_scan_tile tile,
                                                                   FERRY_DETAIL_CARRY total) {
    uint32_t rank = ferry_local_rank(it), warp = ferry_warp_id(it), operation = job.plan.operation;
    uint32_t shares = (tile.count + FERRY_DETAIL_MY(share) - 1) / FERRY_DETAIL_MY(share);
    FERRY_DETAIL_CARRY in_tile;
    FERRY_DETAIL_FOR_OPERATION(
        operation, in_tile = FERRY_DETAIL_MY(scan_warp)(it, space, operation, shares, total));
    ferry_barrier(it);
    if (warp == 0) {
        ferry_detail_lookback lookback = space->lookback;
        uint32_t warps = (shares + ferry_warp_width(it) - 1) / ferry_warp_width(it);
        FERRY_DETAIL_FOR_OPERATION(lookback.operation,
                                   FERRY_DETAIL_MY(link_tile)(it, lookback, space->through_warp,
                                                              warps, &space->before_tile));
    }
    ferry_barrier(it);
    FERRY_DETAIL_CARRY before = space->before_tile;
    if (rank == 0 || rank >= shares) {
        return before;
    }
    if (warp > 0) {
        FERRY_DETAIL_CARRY warps = space->through_warp[warp - 1];
        in_tile = ferry_lane(it) > 0 ? FERRY_DETAIL_MY(join)(operation, warps, in_tile) : warps;
    }
    return space->lookback.tile > space->lookback.horizon
               ? FERRY_DETAIL_MY(join)(operation, before, in_tile)
               : in_tile;
}

FERRY_DETAIL_SCAN_GROUP_BODY void FERRY_DETAIL_MY(groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    enum { share = FERRY_DETAIL_MY(share), threads = FERRY_DETAIL_MY(threads) };
    FERRY_DETAIL_SPACE *space = (FERRY_DETAIL_SPACE *)ferry_dynamic_shared(it);
    uint32_t rank = ferry_local_rank(it);
    size_t index = ferry_group_id(it, 0), size = FERRY_DETAIL_MY(tile);
    size_t n = FERRY_DETAIL_MY(take_count)(&job.plan, index == 0);
    ferry_detail_scan_tile tile = ferry_detail_scan_tile_at(index, size, n);
    uint32_t shares = (tile.count + share - 1) / share;
    ferry_detail_scan_team warp = {ferry_lane(it), ferry_warp_width(it)};
    uint32_t begin = (rank - warp.rank) * share;
    uint32_t end = ferry_detail_min_u32(begin + warp.size * share, tile.count);

    FERRY_DETAIL_MY(load)(warp, job, space, tile.first, begin, end);
    if (rank == threads - 1) {
        FERRY_DETAIL_MY(fetch_ahead)(job, index, n);
    }
    /* The first warps have a search to do. */
    ferry_detail_scan_team from_last = {threads - 1 - rank, threads};
    FERRY_DETAIL_MY(visit_segments)(from_last, job, index);
    if (tile.count == 0) {
        return;
    }
    ferry_detail_lookback lookback = ferry_detail_lookback_begin(it, job.plan.tile_status, index,
                                                                 ferry_detail_divide_up(n, size));
    lookback.operation = job.plan.operation;
#if FERRY_DETAIL_HAS_RUNS
    FERRY_DETAIL_MY(mark_heads)(it, job, space, tile);
#endif
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    lookback.horizon = FERRY_DETAIL_MY(horizon)(job, space, index);
#endif
    ferry_detail_await_staged();
    if (rank == 0) {
        space->lookback = lookback;
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
        space->n = n;
#endif
    }
    if (FERRY_DETAIL_HAS_RUNS) {
        ferry_barrier(it);
    } else {
        ferry_warp_barrier(it);
    }

    FERRY_DETAIL_MY(part) part = FERRY_DETAIL_MY(share_of)(space, tile, rank);
    FERRY_DETAIL_CARRY own;
    FERRY_DETAIL_ZERO(own);
    if (FERRY_DETAIL_HAS_RUNS && ferry_warp_all(it, part.heads == 0 && rank < tile.count / share)) {
        /* Inside a long run, constants spare the tests for each element. */
        FERRY_DETAIL_MY(part) headless = {part.from, part.to, share, 0};
        own = FERRY_DETAIL_MY(fold_share)(job, headless);
    } else if (rank < shares) {
        own = FERRY_DETAIL_MY(fold_share)(job, part);
    }
    FERRY_DETAIL_CARRY before = FERRY_DETAIL_MY(all_before)(it, job, space, tile, own);
    if (!FERRY_DETAIL_MY(reduces)(job)) {
        if (rank < shares) {
            FERRY_DETAIL_MY(scan_share)(job, part, before);
        }
        ferry_warp_barrier(it);
        FERRY_DETAIL_MY(store)(warp, job, space, tile.first, begin, end);
        return;
    }
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    tile.n = space->n;
    if (rank < shares) {
        FERRY_DETAIL_MY(close_runs)(job, space, tile, rank, part.heads, before, own);
    }
    ferry_barrier(it);
    ferry_detail_scan_team group = {rank, threads};
    FERRY_DETAIL_MY(write_segments)(group, job, space, tile);
#endif
}
FERRY_DETAIL_RESIDENT_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(resident),
                             FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);
