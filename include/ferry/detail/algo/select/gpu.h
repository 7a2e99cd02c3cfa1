/* Part of compact.h: the path for a GPU. A group brings a tile into shared memory. Its first warp
 * only looks back. Each other warp tests a stretch of the tile, a row of lanes at a time, and
 * closes the gaps in it while the look-back is under way. */

enum {
    FERRY_DETAIL_MY(bytes) = sizeof(FERRY_DETAIL_VALUE),
    FERRY_DETAIL_MY(threads) =
        FERRY_DETAIL_COMPACT_THREADS / (FERRY_DETAIL_MY(bytes) <= 128 ? 1 : 2),
    FERRY_DETAIL_MY(resident) = FERRY_DETAIL_RESIDENT_FOR(
        FERRY_DETAIL_MY(bytes), FERRY_DETAIL_FROM_ARRAY && !FERRY_DETAIL_KEEPS_REST,
        FERRY_DETAIL_MY(threads), FERRY_DETAIL_COMPACT_RESIDENT_THREADS),
    FERRY_DETAIL_MY(step) = FERRY_DETAIL_MY(bytes) <= 16 ? 4 : 1, /* rows that are read together */
    /* Bytes beside each element: its flag, or where its run starts. */
    FERRY_DETAIL_MY(aside) = FERRY_DETAIL_HAS_FLAGS + FERRY_DETAIL_HAS_LENGTHS * sizeof(uint16_t)
};

#if FERRY_DETAIL_HAS_LENGTHS
#define FERRY_DETAIL_LOOKBACK_TYPE ferry_detail_kept
#define FERRY_DETAIL_LOOKBACK_COMBINE ferry_detail_join_kept
#else
#define FERRY_DETAIL_LOOKBACK_TYPE size_t
#define FERRY_DETAIL_LOOKBACK_COMBINE(earlier, later) ((earlier) + (later))
#endif
#include <ferry/detail/algo/common/lookback.h>

/* A tile in shared memory, or a warp's stretch of it. */
typedef struct {
    FERRY_DETAIL_VALUE *elements;
    char *aside;
    size_t first;
    uint32_t length;
} FERRY_DETAIL_MY(stretch);

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(needs_elements)(ferry_detail_compact_plan plan) {
    return !FERRY_DETAIL_KEEPS_REST || FERRY_DETAIL_TESTS_VALUES ||
           plan.pass != ferry_detail_pass_counts;
}

/* Where the room for a tile's elements starts in shared memory. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(elements_offset)(size_t capacity) {
    size_t lines =
        ferry_detail_divide_up(capacity * FERRY_DETAIL_MY(aside), ferry_detail_compact_line);
    return ferry_detail_compact_header_bytes +
           (lines + FERRY_DETAIL_HAS_FLAGS) * ferry_detail_compact_line;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(fetch_ahead)(FERRY_DETAIL_JOB job, size_t first, size_t n,
                                                      uint32_t capacity) {
    size_t later = first + (size_t)job.plan.tiles_ahead * capacity;
    if (later == first || later >= n) {
        return;
    }
    uint32_t length = (uint32_t)ferry_detail_min_size(capacity, n - later);
#if FERRY_DETAIL_FROM_ARRAY
    ferry_detail_warm((uintptr_t)(job.source.in + later), length * FERRY_DETAIL_MY(bytes));
#else
    (void)length;
#endif
    if (FERRY_DETAIL_HAS_FLAGS) {
        ferry_detail_warm((uintptr_t)(job.plan.flags + later), length);
    }
}

/* For runs, the element before the tile comes too. */
FERRY_DETAIL_INLINE FERRY_DETAIL_MY(stretch)
    FERRY_DETAIL_MY(load_tile)(ferry_item it, FERRY_DETAIL_JOB job, size_t first, size_t n,
                               uint32_t capacity) {
    uint32_t length = (uint32_t)ferry_detail_min_size(capacity, n - first);
    char *shared = (char *)ferry_dynamic_shared(it);
    char *aside = shared + ferry_detail_compact_header_bytes,
         *room = shared + FERRY_DETAIL_MY(elements_offset)(capacity);
    uint32_t back = FERRY_DETAIL_BY_RUNS && first > 0;
    if (FERRY_DETAIL_MY(needs_elements)(job.plan)) {
#if FERRY_DETAIL_FROM_ARRAY
        room = ferry_detail_request_bytes(it, room, job.source.in + (first - back),
                                          (length + back) * FERRY_DETAIL_MY(bytes));
#else
        for (uint32_t i = ferry_local_rank(it); i < length + back; i += FERRY_DETAIL_MY(threads)) {
            ((FERRY_DETAIL_VALUE *)room)[i] =
                FERRY_DETAIL_MY(element)(job.source, first - back + i);
        }
#endif
    }
    if (FERRY_DETAIL_HAS_FLAGS) {
        aside = ferry_detail_request_bytes(it, aside, job.plan.flags + first, length);
    }
    if (ferry_local_rank(it) == FERRY_DETAIL_MY(threads) - 1) {
        FERRY_DETAIL_MY(fetch_ahead)(job, first, n, capacity);
    }
    ferry_detail_await_staged();
    ferry_barrier(it);
    FERRY_DETAIL_MY(stretch) tile = {(FERRY_DETAIL_VALUE *)room + back, aside, first, length};
    return tile;
}

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(keeps_at)(FERRY_DETAIL_JOB job,
                                                   FERRY_DETAIL_MY(stretch) mine, uint32_t i) {
    return FERRY_DETAIL_MY(keeps)(job.source, mine.elements + i - 1, mine.elements + i,
                                  (const uint8_t *)mine.aside, i, mine.first + i);
}

/* Returns a bit for each row, which is set if this lane's element is kept. */
FERRY_DETAIL_INLINE uint64_t FERRY_DETAIL_MY(test_rows)(ferry_item it, FERRY_DETAIL_JOB job,
                                                        FERRY_DETAIL_MY(stretch) mine) {
    uint32_t width = ferry_warp_width(it), lane = ferry_lane(it), row = 0;
    uint64_t verdicts = 0;
    if (FERRY_DETAIL_BY_RUNS && mine.first == 0) {
        verdicts = lane < mine.length && (lane == 0 || FERRY_DETAIL_MY(keeps_at)(job, mine, lane));
        row = 1;
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (; (row + FERRY_DETAIL_MY(step)) * width <= mine.length; row += FERRY_DETAIL_MY(step)) {
        uint32_t some = 0;
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(step); k++) {
            some |= (uint32_t)FERRY_DETAIL_MY(keeps_at)(job, mine, (row + k) * width + lane) << k;
        }
        verdicts |= (uint64_t)some << row;
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (; row * width + lane < mine.length; row++) {
        verdicts |= (uint64_t)FERRY_DETAIL_MY(keeps_at)(job, mine, row * width + lane) << row;
    }
    return verdicts;
}

/* Moves the kept elements to the start of the stretch. A partition moves them to `kept_to`, and the
 * others to `rest_to`. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(move_rows)(ferry_item it, FERRY_DETAIL_MY(stretch) mine,
                                                    uint64_t verdicts, uintptr_t kept_to,
                                                    uintptr_t rest_to) {
    uint32_t width = ferry_warp_width(it), lane = ferry_lane(it), kept = 0;
    uint64_t lanes_below = ((uint64_t)1 << lane) - 1;
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t at = 0; at < mine.length; at += FERRY_DETAIL_MY(step) * width) {
        FERRY_DETAIL_VALUE elements[FERRY_DETAIL_MY(step)];
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(step); k++) {
            __builtin_memcpy((void *)&elements[k],
                             (const void *)(mine.elements + (at + k * width + lane)),
                             sizeof *elements);
        }
        ferry_warp_barrier(it);
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(step); k++) {
            bool keep = ((uint32_t)verdicts >> k & 1) != 0;
            uint64_t keepers = ferry_warp_ballot(it, keep);
            uint32_t i __attribute__((unused)) = at + k * width + lane;
            uint32_t rank = kept + ferry_detail_count_lanes(it, keepers & lanes_below);
            kept += ferry_detail_count_lanes(it, keepers);
            if (FERRY_DETAIL_KEEPS_REST && i < mine.length) {
                uintptr_t side = keep ? kept_to : rest_to;
                ((FERRY_DETAIL_GLOBAL FERRY_DETAIL_VALUE *)side)[keep ? rank : i - rank] =
                    elements[k];
            } else if (!FERRY_DETAIL_KEEPS_REST && keep) {
                mine.elements[rank] = elements[k];
            }
            if (FERRY_DETAIL_HAS_LENGTHS && keep) {
                ((uint16_t *)mine.aside)[rank] = (uint16_t)i;
            }
        }
        verdicts >>= FERRY_DETAIL_MY(step);
    }
}

/* Writes out a stretch whose gaps are closed. Lanes are shifted, so that rows are whole lines. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(store_kept)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_MY(stretch) mine,
                                                     ferry_detail_kept before, uint32_t kept) {
    uint32_t width = ferry_warp_width(it),
             start = (ferry_lane(it) - (uint32_t)before.count) & (width - 1);
    uint32_t head = -(uint32_t)before.count & (width - 1);
    FERRY_DETAIL_GLOBAL FERRY_DETAIL_VALUE *out =
        (FERRY_DETAIL_GLOBAL FERRY_DETAIL_VALUE *)(void *)job.out + before.count;
    if (!ferry_detail_stays_put(job.plan, before.count, kept, mine.first, mine.length)) {
        if (start < ferry_detail_min_u32(head, kept)) {
            out[start] = mine.elements[start];
        }
        for (uint32_t j = head + ferry_lane(it); j < kept; j += width) {
            out[j] = mine.elements[j];
        }
    }
#if FERRY_DETAIL_HAS_LENGTHS
    for (uint32_t j = ferry_lane(it); j < kept; j += width) {
        ferry_detail_close_run(job.plan, before, mine.first, (const uint16_t *)mine.aside, j);
    }
#endif
}

/* The first warp's part. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(find_place)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     ferry_detail_lookback lookback,
                                                     ferry_detail_kept total, size_t n,
                                                     bool is_backward) {
#if FERRY_DETAIL_HAS_LENGTHS
    ferry_detail_kept before = FERRY_DETAIL_MY(look_back)(it, lookback, total);
#else
    ferry_detail_kept before = {FERRY_DETAIL_MY(look_back)(it, lookback, total.count), 0};
#endif
    if (ferry_lane(it) == 0) {
        if (lookback.tile + 1 == lookback.tiles) {
            ferry_detail_finish_compaction(job.plan, ferry_detail_join_kept(before, total), n);
        }
        if (is_backward) {
            before.count = *(const size_t *)job.plan.total - before.count - total.count;
        }
        ((ferry_detail_compact_header *)ferry_dynamic_shared(it))->before = before;
    }
}

/* The side that was set aside is at most half of all, so each group takes half a tile. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(restore_tile)(ferry_item it, FERRY_DETAIL_JOB job,
                                                       size_t n, uint32_t capacity) {
    ferry_detail_set_aside aside = ferry_detail_set_aside_of(job.plan, n);
    size_t first = ferry_group_id(it, 0) * (capacity / 2);
    if (first >= aside.count) {
        return;
    }
    uint32_t length = (uint32_t)ferry_detail_min_size(capacity / 2, aside.count - first);
    const FERRY_DETAIL_VALUE *elements = (const FERRY_DETAIL_VALUE *)ferry_detail_request_bytes(
        it, (char *)ferry_dynamic_shared(it), (const FERRY_DETAIL_VALUE *)job.plan.spare + first,
        length * FERRY_DETAIL_MY(bytes));
    ferry_detail_await_staged();
    ferry_barrier(it);
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t i = ferry_local_rank(it); i < length; i += FERRY_DETAIL_MY(threads)) {
        ((FERRY_DETAIL_GLOBAL FERRY_DETAIL_VALUE *)(void *)job.out)[aside.first + first + i] =
            elements[i];
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    uint32_t warp = ferry_warp_id(it), share = job.plan.rows * ferry_warp_width(it);
    uint32_t workers = ferry_warp_count(it) - 1, capacity = workers * share;
    size_t n = job.plan.n, tile = ferry_group_id(it, 0), tiles = ferry_group_count(it, 0);
    if (job.plan.count != NULL) {
        n = ferry_detail_counted(n, job.plan.count);
        tiles = n > 0 ? ferry_detail_divide_up(n, capacity) : 1;
        if (tile >= tiles) {
            return;
        }
    }
    if (FERRY_DETAIL_KEEPS_REST && job.plan.pass == ferry_detail_pass_restores) {
        FERRY_DETAIL_MY(restore_tile)(it, job, n, capacity);
        return;
    }
    bool only_counts = FERRY_DETAIL_KEEPS_REST && job.plan.pass == ferry_detail_pass_counts;
    bool is_backward =
        FERRY_DETAIL_KEEPS_REST && job.plan.spare != 0 &&
        ferry_detail_sides_of(job.plan, job.out, FERRY_DETAIL_MY(bytes), n).is_backward;
    ferry_detail_lookback lookback =
        ferry_detail_lookback_begin(it, job.plan.tile_status, tile, only_counts ? 1 : tiles);
    size_t first = (is_backward ? tiles - 1 - tile : tile) * capacity;
    FERRY_DETAIL_MY(stretch)
    mine = FERRY_DETAIL_MY(load_tile)(it, job, first, n, capacity);

    /* The first warp counts as coming last, with nothing. */
    uint32_t worker = warp > 0 ? warp - 1 : workers, offset = worker * share;
    mine.elements += offset;
    mine.aside += (size_t)offset * FERRY_DETAIL_MY(aside);
    mine.first += offset;
    mine.length = mine.length > offset ? ferry_detail_min_u32(share, mine.length - offset) : 0;
    uint64_t verdicts = FERRY_DETAIL_MY(test_rows)(it, job, mine);
    __attribute__((unused)) uint32_t kept =
        ferry_detail_report_verdicts(it, verdicts, worker, offset, FERRY_DETAIL_HAS_LENGTHS);
    ferry_detail_kept before = ferry_detail_kept_by_warps(it, worker, first);
    if (only_counts) {
        if (ferry_local_rank(it) == 0) {
            ferry_atomic_add((size_t *)job.plan.total, before.count);
        }
        return;
    }
    if (warp == 0) {
        FERRY_DETAIL_MY(find_place)(it, job, lookback, before, n, is_backward);
    } else if (!FERRY_DETAIL_KEEPS_REST && kept > 0) {
        FERRY_DETAIL_MY(move_rows)(it, mine, verdicts, 0, 0);
    }
#if FERRY_DETAIL_KEEPS_REST
    ferry_detail_sides sides = ferry_detail_sides_of(job.plan, job.out, FERRY_DETAIL_MY(bytes), n);
#endif
    ferry_barrier(it);
    before = ferry_detail_join_kept(
        ((ferry_detail_compact_header *)ferry_dynamic_shared(it))->before, before);
#if FERRY_DETAIL_KEEPS_REST
    FERRY_DETAIL_MY(move_rows)(it, mine, verdicts,
                               sides.kept + before.count * FERRY_DETAIL_MY(bytes),
                               sides.rest + (mine.first - before.count) * FERRY_DETAIL_MY(bytes));
#else
    FERRY_DETAIL_MY(store_kept)(it, job, mine, before, kept);
#endif
}
FERRY_DETAIL_RESIDENT_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(resident),
                             FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_groups)(ferry_detail_builder *builder,
                                                        FERRY_DETAIL_JOB *job) {
    size_t size = FERRY_DETAIL_MY(needs_elements)(job->plan) ? FERRY_DETAIL_MY(bytes) : 0;
    size_t lanes = FERRY_DETAIL_MY(threads) - builder->warp_width;
    size_t bytes = size + FERRY_DETAIL_MY(aside);
    job->plan.rows = ferry_detail_compact_rows(
        job->plan.n, (size_t)builder->compute_units * FERRY_DETAIL_COMPACT_TILES_PER_UNIT, lanes,
        FERRY_DETAIL_MY(step), bytes > 0 ? bytes : 1, FERRY_DETAIL_COMPACT_TILE_BYTES);
    size_t capacity = lanes * job->plan.rows, tiles = ferry_detail_divide_up(job->plan.n, capacity);
    if (job->plan.pass == ferry_detail_pass_moves) {
        /* A partition in place may go backward. */
        size_t ahead_kib =
            job->plan.spare == 0 ? FERRY_DETAIL_COMPACT_AHEAD_KIB(builder->architecture) : 0;
        job->plan.tiles_ahead = (uint32_t)(ahead_kib * 1024 / (capacity * bytes));
        job->plan.tile_status = ferry_detail_builder_tile_status(
            builder, tiles, FERRY_DETAIL_HAS_LENGTHS ? sizeof(ferry_detail_kept) : sizeof(size_t));
    }
    size_t shared_bytes = FERRY_DETAIL_MY(elements_offset)(capacity) + ferry_detail_compact_line +
                          (capacity + FERRY_DETAIL_BY_RUNS) * size;
    FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(groups), *job, tiles, shared_bytes);
}
