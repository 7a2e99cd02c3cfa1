/* Part of scan_engine.h: the work on one tile, which the paths for GPUs and CPUs share.
 *
 * A tile is loaded into cells, and cut into shares of elements that follow each other. Each share
 * is walked twice: to find its total, and then from the total of all before it.
 */
enum {
#if FERRY_DETAIL_HAS_RUNS
#ifdef FERRY_DETAIL_SCAN_BY_KEY
    FERRY_DETAIL_MY(tuned_threads) = FERRY_DETAIL_SCAN_BY_KEY_THREADS,
#else
    FERRY_DETAIL_MY(tuned_threads) = FERRY_DETAIL_SCAN_BY_SEGMENT_THREADS,
#endif
    FERRY_DETAIL_MY(fitting) = FERRY_DETAIL_SCAN_RUNS_SHARE_BYTES / sizeof(FERRY_DETAIL_VALUE),
#else
    FERRY_DETAIL_MY(tuned_threads) = FERRY_DETAIL_SCAN_THREADS,
    FERRY_DETAIL_MY(fitting) = FERRY_DETAIL_SCAN_SHARE_BYTES / sizeof(FERRY_DETAIL_VALUE),
#endif
    FERRY_DETAIL_MY(threads) = FERRY_DETAIL_MY(fitting) > 0 ? FERRY_DETAIL_MY(tuned_threads) : 64,
    FERRY_DETAIL_MY(pack) = FERRY_DETAIL_PER_PACK(sizeof(FERRY_DETAIL_VALUE)),
    FERRY_DETAIL_MY(in_packs) = 16 % sizeof(FERRY_DETAIL_VALUE) == 0,
    FERRY_DETAIL_MY(allowed) =
        FERRY_DETAIL_HAS_RUNS && FERRY_DETAIL_MY(fitting) > 32 ? 32 : FERRY_DETAIL_MY(fitting),
    /* Shares start an odd number of packs apart, so that a warp's accesses spread over the banks.
     */
    FERRY_DETAIL_MY(share) = FERRY_DETAIL_MY(in_packs)      ? FERRY_DETAIL_MY(allowed)
                             : FERRY_DETAIL_MY(allowed) > 0 ? (FERRY_DETAIL_MY(allowed) - 1) | 1
                                                            : 1,
    FERRY_DETAIL_MY(pitch) =
        (FERRY_DETAIL_MY(share) / FERRY_DETAIL_MY(pack) | 1) * FERRY_DETAIL_MY(pack),
    FERRY_DETAIL_MY(tile) = FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(share),
    FERRY_DETAIL_MY(head_words) = FERRY_DETAIL_MY(tile) / 32 + 1
};

/* What some elements pass on to those after them: the total since their last head. */
typedef struct __attribute__((packed, aligned(4))) {
    FERRY_DETAIL_VALUE value;
#if defined(FERRY_DETAIL_SCAN_BY_KEY)
    size_t heads;
#elif defined(FERRY_DETAIL_SCAN_BY_SEGMENT)
    uint32_t heads; /* only whether there are any */
#endif
} FERRY_DETAIL_CARRY;

typedef struct {
    FERRY_DETAIL_VALUE cells[FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(pitch)]
        __attribute__((aligned(16)));
    FERRY_DETAIL_CARRY through_warp[FERRY_DETAIL_MY(threads) / 32], before_tile;
#if FERRY_DETAIL_HAS_RUNS
    uint32_t heads[FERRY_DETAIL_MY(head_words)];
#endif
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    ferry_detail_boundaries boundaries;
    size_t written_from, written_to;
    FERRY_DETAIL_VALUE last_total;
#endif
} FERRY_DETAIL_SPACE;

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE *FERRY_DETAIL_MY(cell)(FERRY_DETAIL_SPACE *space,
                                                              uint32_t at) {
    return &space->cells[at + at / FERRY_DETAIL_MY(share) *
                                  (FERRY_DETAIL_MY(pitch) - FERRY_DETAIL_MY(share))];
}

FERRY_DETAIL_INLINE FERRY_DETAIL_CARRY FERRY_DETAIL_MY(join)(uint32_t operation,
                                                             FERRY_DETAIL_CARRY earlier,
                                                             FERRY_DETAIL_CARRY later) {
#if FERRY_DETAIL_HAS_RUNS
    if (later.heads == 0) {
        later.value = FERRY_DETAIL_MY(apply)(operation, earlier.value, later.value);
    }
#ifdef FERRY_DETAIL_SCAN_BY_KEY
    later.heads += earlier.heads;
#else
    later.heads |= earlier.heads;
#endif
#else
    later.value = FERRY_DETAIL_MY(apply)(operation, earlier.value, later.value);
#endif
    return later;
}

/* Positions [begin, end) of a tile, through registers. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(load_singles)(ferry_detail_scan_team team,
                                                       FERRY_DETAIL_JOB job,
                                                       FERRY_DETAIL_SPACE *space, size_t first,
                                                       uint32_t begin, uint32_t end) {
    enum {
        loads = FERRY_DETAIL_ON_GPU
                    ? FERRY_DETAIL_LOADS_FOR(sizeof(FERRY_DETAIL_VALUE), FERRY_DETAIL_SCAN_LOADS)
                    : 1
    };
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t at = begin + team.rank; at < end; at += loads * team.size) {
        FERRY_DETAIL_VALUE values[loads];
        FERRY_DETAIL_ZERO(values);
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < loads; k++) {
            if (at + k * team.size < end) {
                values[k] = FERRY_DETAIL_MY(read)(job, first + at + (size_t)k * team.size);
            }
        }
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < loads; k++) {
            if (at + k * team.size < end) {
                *FERRY_DETAIL_MY(cell)(space, at + k * team.size) = values[k];
            }
        }
    }
}

/* Where the whole packs of [begin, end) end, if the array at `address` can move in packs. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(end_of_packs)(uintptr_t address, bool is_plain,
                                                           uint32_t begin, uint32_t end) {
    return FERRY_DETAIL_MY(in_packs) && is_plain && address % 16 == 0 && begin < end &&
                   begin % FERRY_DETAIL_MY(pack) == 0
               ? end - end % FERRY_DETAIL_MY(pack)
               : begin;
}

/* Starts to load positions [begin, end). ferry_detail_await_staged() finishes it. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(load)(ferry_detail_scan_team team, FERRY_DETAIL_JOB job,
                                               FERRY_DETAIL_SPACE *space, size_t first,
                                               uint32_t begin, uint32_t end) {
    enum { pack = FERRY_DETAIL_MY(pack) };
    uint32_t rest =
        FERRY_DETAIL_MY(end_of_packs)(job.plan.in, FERRY_DETAIL_MY(in_is_plain)(job), begin, end);
    uintptr_t in = job.plan.in + first * sizeof(FERRY_DETAIL_VALUE);
    for (uint32_t at = begin + team.rank * pack; at < rest; at += team.size * pack) {
        ferry_detail_stage_16(FERRY_DETAIL_MY(cell)(space, at),
                              (const void *)(in + at * sizeof(FERRY_DETAIL_VALUE)));
    }
    FERRY_DETAIL_FOR_INPUT_SIZE(job,
                                FERRY_DETAIL_MY(load_singles)(team, job, space, first, rest, end));
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(store)(ferry_detail_scan_team team, FERRY_DETAIL_JOB job,
                                                FERRY_DETAIL_SPACE *space, size_t first,
                                                uint32_t begin, uint32_t end) {
    enum { pack = FERRY_DETAIL_MY(pack) };
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    if (space->written_from > first + begin) {
        begin = (uint32_t)ferry_detail_min_size(space->written_from - first, end);
    }
    if (space->written_to < first + end) {
        end = space->written_to > first ? (uint32_t)(space->written_to - first) : 0;
    }
#endif
    uint32_t rest =
        FERRY_DETAIL_MY(end_of_packs)(job.plan.out, FERRY_DETAIL_MY(out_is_plain)(job), begin, end);
    for (uint32_t at = begin + team.rank * pack; at < rest; at += team.size * pack) {
        ferry_detail_store_16((FERRY_DETAIL_VALUE *)job.plan.out + first + at,
                              __builtin_assume_aligned(FERRY_DETAIL_MY(cell)(space, at), 16));
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t at = rest + team.rank; at < end; at += team.size) {
        FERRY_DETAIL_VALUE value = *FERRY_DETAIL_MY(cell)(space, at);
        FERRY_DETAIL_MY(write)(job, first + at, value);
    }
}

/* A share has `count` elements, and a bit in `heads` for each that starts a run. */
typedef struct {
    const FERRY_DETAIL_VALUE *from;
    FERRY_DETAIL_VALUE *to;
    uint32_t count, heads;
} FERRY_DETAIL_MY(part);

/* A share beyond the tile's count has no heads, and must not be walked. */
FERRY_DETAIL_INLINE FERRY_DETAIL_MY(part)
    FERRY_DETAIL_MY(share_of)(FERRY_DETAIL_SPACE *space, ferry_detail_scan_tile tile,
                              uint32_t rank) {
    uint32_t at = rank * FERRY_DETAIL_MY(share);
    FERRY_DETAIL_VALUE *cells = &space->cells[(size_t)rank * FERRY_DETAIL_MY(pitch)];
    FERRY_DETAIL_MY(part)
    part = {cells, cells, ferry_detail_min_u32(tile.count - at, FERRY_DETAIL_MY(share)),
            tile.first == 0 && rank == 0};
#if FERRY_DETAIL_HAS_RUNS
    part.heads |= ferry_detail_heads_from(space->heads, at, FERRY_DETAIL_MY(share));
#endif
    return part;
}

/* Adds an element to `running`, and returns what its cell is to hold: for totals, that of the run
 * which a head ends. An element that stands `alone` is combined with nothing. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(step)(FERRY_DETAIL_JOB job,
                                                             FERRY_DETAIL_VALUE *running,
                                                             FERRY_DETAIL_VALUE element,
                                                             bool is_head, bool alone) {
    FERRY_DETAIL_VALUE ended = *running, before = is_head ? job.initial : ended;
    *running = alone ? element : FERRY_DETAIL_MY(apply)(job.plan.operation, before, element);
    if (FERRY_DETAIL_HAS_RUNS && job.plan.form == ferry_detail_write_totals) {
        return ended;
    }
    return job.plan.form == ferry_detail_write_exclusive ? before : *running;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(walk_packs)(FERRY_DETAIL_JOB job,
                                                                   FERRY_DETAIL_MY(part) part,
                                                                   FERRY_DETAIL_VALUE running,
                                                                   bool writes, bool is_whole) {
    enum {
        pack = FERRY_DETAIL_MY(pack),
        alignment = FERRY_DETAIL_ON_GPU && FERRY_DETAIL_MY(in_packs) ? 16 : 1
    };
    uint32_t heads = part.heads, count = is_whole ? FERRY_DETAIL_MY(share) : part.count;
    uint32_t alone = (job.plan.has_initial ? 0 : heads) | (writes ? 0 : ~heads & 1);
    heads = writes || job.plan.has_initial ? heads : 0;
    for (uint32_t at = 0; at < count; at += pack, heads >>= pack, alone >>= pack) {
        const FERRY_DETAIL_VALUE *from =
            (const FERRY_DETAIL_VALUE *)__builtin_assume_aligned(part.from + at, alignment);
        FERRY_DETAIL_VALUE *to =
            (FERRY_DETAIL_VALUE *)__builtin_assume_aligned(part.to + at, alignment);
        FERRY_DETAIL_VALUE values[pack];
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < pack; k++) {
            values[k] = from[k];
        }
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < pack; k++) {
            uint32_t bit = FERRY_DETAIL_HAS_RUNS || k == 0 ? 1U << k : 0;
            if (is_whole || at + k < count) {
                values[k] = FERRY_DETAIL_MY(step)(job, &running, values[k], (heads & bit) != 0,
                                                  (alone & bit) != 0);
            }
        }
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; writes && k < pack; k++) {
            to[k] = values[k];
        }
    }
    return running;
}

/* The usual case gets a loop of its own, with fewer tests. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(walk)(FERRY_DETAIL_JOB job,
                                                             FERRY_DETAIL_MY(part) part,
                                                             FERRY_DETAIL_VALUE running,
                                                             bool writes) {
    if (part.count == FERRY_DETAIL_MY(share) && job.plan.operation == 0 &&
        (part.heads == 0 || writes || !job.plan.has_initial)) {
        job.plan.operation = 0;
        job.plan.has_initial &= writes;
        if (!FERRY_DETAIL_ON_GPU && part.heads == 0) {
            FERRY_DETAIL_MY(part) headless = {part.from, part.to, part.count, 0};
            return FERRY_DETAIL_MY(walk_packs)(job, headless, running, writes, true);
        }
        return FERRY_DETAIL_MY(walk_packs)(job, part, running, writes, true);
    }
    return FERRY_DETAIL_MY(walk_packs)(job, part, running, writes, false);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_CARRY FERRY_DETAIL_MY(fold_share)(FERRY_DETAIL_JOB job,
                                                                   FERRY_DETAIL_MY(part) part) {
    FERRY_DETAIL_CARRY total;
    total.value = FERRY_DETAIL_MY(walk)(job, part, job.initial, false);
#if FERRY_DETAIL_HAS_RUNS
    total.heads = (uint32_t)__builtin_popcount(part.heads);
#endif
    return total;
}

/* Fills the cells of share `rank`, given the total of all before it. The input's last run has no
 * head after it, so its total goes elsewhere. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(scan_share)(FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_SPACE *space,
                                                     ferry_detail_scan_tile tile, uint32_t rank,
                                                     FERRY_DETAIL_MY(part) part,
                                                     FERRY_DETAIL_CARRY before) {
    bool totals = FERRY_DETAIL_HAS_RUNS && job.plan.form == ferry_detail_write_totals;
    bool is_last =
        ferry_detail_is_last_tile(tile) && (rank + 1) * FERRY_DETAIL_MY(share) >= tile.count;
    if (totals && part.heads == 0 && !is_last) {
        return;
    }
    FERRY_DETAIL_VALUE total = FERRY_DETAIL_MY(walk)(job, part, before.value, true);
    (void)total, (void)space;
    if (totals && is_last) {
#if defined(FERRY_DETAIL_SCAN_BY_KEY)
        size_t runs = before.heads + (size_t)__builtin_popcount(part.heads);
        FERRY_DETAIL_MY(write)(job, runs - 1, total);
        *(size_t *)job.plan.runs = runs;
#elif defined(FERRY_DETAIL_SCAN_BY_SEGMENT)
        space->last_total = total;
#endif
    }
}
