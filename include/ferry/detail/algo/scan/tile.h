/* Part of instance.h: the work on one tile, which the paths for GPUs and CPUs share.
 *
 * A tile is loaded into cells, and cut into shares of elements that follow each other. Each share
 * is walked to find its total. A scan walks it again, from the total of all before it. */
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
    if (FERRY_DETAIL_ON_GPU && rest - begin == team.size * FERRY_DETAIL_MY(share)) {
        /* A warp's whole shares take far fewer instructions. */
        uint32_t at = begin + team.rank * pack;
        const FERRY_DETAIL_VALUE *from = (const FERRY_DETAIL_VALUE *)in + at;
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(share) / pack; k++) {
            ferry_detail_stage_16(FERRY_DETAIL_MY(cell)(space, at + k * team.size * pack),
                                  from + (size_t)k * team.size * pack);
        }
        return;
    }
    FERRY_DETAIL_KEEP_ROLLED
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
    uint32_t count;
    FERRY_DETAIL_HEADS heads;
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
    part.heads |=
        (FERRY_DETAIL_HEADS)ferry_detail_share_heads(space->heads, at, FERRY_DETAIL_MY(share));
#endif
    return part;
}

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(reduces)(FERRY_DETAIL_JOB job) {
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    return job.plan.form == ferry_detail_write_totals;
#else
    (void)job;
    return false;
#endif
}

/* Adds an element to `running`, and returns what its cell is to hold: in the first walk, the total
 * that a head would end. An element that stands `alone` is combined with nothing. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(step)(FERRY_DETAIL_JOB job,
                                                             FERRY_DETAIL_VALUE *running,
                                                             FERRY_DETAIL_VALUE element,
                                                             bool is_head, bool alone, bool scans) {
    FERRY_DETAIL_VALUE ended = *running, before = is_head ? job.initial : ended;
    *running = alone ? element : FERRY_DETAIL_MY(apply)(job.plan.operation, before, element);
    if (!scans) {
        return ended;
    }
    return job.plan.form == ferry_detail_write_exclusive ? before : *running;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(walk_packs)(FERRY_DETAIL_JOB job,
                                                                   FERRY_DETAIL_MY(part) part,
                                                                   FERRY_DETAIL_VALUE running,
                                                                   bool scans, bool is_whole) {
    enum {
        pack = FERRY_DETAIL_MY(pack),
        alignment = FERRY_DETAIL_ON_GPU && FERRY_DETAIL_MY(in_packs) ? 16 : 1
    };
    uint32_t count = is_whole ? FERRY_DETAIL_MY(share) : part.count;
    FERRY_DETAIL_HEADS heads = part.heads;
    FERRY_DETAIL_HEADS alone = (job.plan.has_initial ? 0 : heads) | (scans ? 0 : ~heads & 1);
    bool writes = scans || (FERRY_DETAIL_MY(reduces)(job) && heads != 0);
    heads = scans || job.plan.has_initial ? heads : 0;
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
                                                  (alone & bit) != 0, scans);
            }
        }
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; writes && k < pack; k++) {
            to[k] = values[k];
        }
    }
    return running;
}

/* Loops so plain that a CPU's compiler can make the most of them. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(walk_headless)(FERRY_DETAIL_JOB job,
                                                                      FERRY_DETAIL_MY(part) part,
                                                                      FERRY_DETAIL_VALUE running,
                                                                      bool scans) {
    if (!scans) {
        running = part.from[0];
        for (uint32_t at = 1; at < FERRY_DETAIL_MY(share); at++) {
            running = FERRY_DETAIL_MY(apply)(job.plan.operation, running, part.from[at]);
        }
    } else if (job.plan.form == ferry_detail_write_inclusive) {
        for (uint32_t at = 0; at < FERRY_DETAIL_MY(share); at++) {
            part.to[at] = running =
                FERRY_DETAIL_MY(apply)(job.plan.operation, running, part.from[at]);
        }
    } else {
        for (uint32_t at = 0; at < FERRY_DETAIL_MY(share); at++) {
            FERRY_DETAIL_VALUE element = part.from[at];
            part.to[at] = running;
            running = FERRY_DETAIL_MY(apply)(job.plan.operation, running, element);
        }
    }
    return running;
}

/* The usual case gets a loop of its own, with fewer tests. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(walk)(FERRY_DETAIL_JOB job,
                                                             FERRY_DETAIL_MY(part) part,
                                                             FERRY_DETAIL_VALUE running,
                                                             bool scans) {
    if (part.count == FERRY_DETAIL_MY(share) && job.plan.operation == 0 &&
        (part.heads == 0 || scans || !job.plan.has_initial)) {
        job.plan.operation = 0;
        job.plan.has_initial &= scans;
        if (!FERRY_DETAIL_ON_GPU && part.heads == 0) {
            return FERRY_DETAIL_MY(walk_headless)(job, part, running, scans);
        }
        return FERRY_DETAIL_MY(walk_packs)(job, part, running, scans, true);
    }
    return FERRY_DETAIL_MY(walk_packs)(job, part, running, scans, false);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_CARRY FERRY_DETAIL_MY(fold_share)(FERRY_DETAIL_JOB job,
                                                                   FERRY_DETAIL_MY(part) part) {
    FERRY_DETAIL_CARRY total;
    total.value = FERRY_DETAIL_MY(walk)(job, part, job.initial, false);
#if FERRY_DETAIL_HAS_RUNS
    total.heads = (uint32_t)__builtin_popcountg(part.heads);
#endif
    return total;
}

/* Fills the cells of a share, given the total of all before it. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(scan_share)(FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_MY(part) part,
                                                     FERRY_DETAIL_CARRY before) {
    (void)FERRY_DETAIL_MY(walk)(job, part, before.value, true);
}
