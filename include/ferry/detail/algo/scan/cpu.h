/* Part of instance.h: the path for a CPU. Threads draw tiles in order, and a tile stays in the
 * cache between its two walks. Only the sum of the tiles' totals is serial. */
#define FERRY_DETAIL_CPU_LOOKBACK_TYPE FERRY_DETAIL_CARRY
#define FERRY_DETAIL_CPU_LOOKBACK_COMBINE(a, b) FERRY_DETAIL_MY(join)(operation, a, b)
#include <ferry/detail/algo/common/cpu_lookback.h>

/* A whole tile of a plain array needs no cells. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(reads_directly)(FERRY_DETAIL_JOB job,
                                                         ferry_detail_scan_tile tile) {
    return tile.count == FERRY_DETAIL_MY(tile) && FERRY_DETAIL_MY(in_is_plain)(job);
}

/* Segments need not cover the output. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(writes_directly)(FERRY_DETAIL_JOB job,
                                                          ferry_detail_scan_tile tile) {
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    (void)job, (void)tile;
    return false;
#else
    return tile.count == FERRY_DETAIL_MY(tile) && FERRY_DETAIL_MY(out_is_plain)(job);
#endif
}

FERRY_DETAIL_INLINE FERRY_DETAIL_MY(part)
    FERRY_DETAIL_MY(share_on_core)(FERRY_DETAIL_JOB job, FERRY_DETAIL_SPACE *space,
                                   ferry_detail_scan_tile tile, uint32_t rank) {
    FERRY_DETAIL_MY(part) part = FERRY_DETAIL_MY(share_of)(space, tile, rank);
    size_t first = tile.first + (size_t)rank * FERRY_DETAIL_MY(share);
    if (FERRY_DETAIL_MY(reads_directly)(job, tile)) {
        part.from = (const FERRY_DETAIL_VALUE *)job.plan.in + first;
    }
    if (FERRY_DETAIL_MY(writes_directly)(job, tile)) {
        part.to = (FERRY_DETAIL_VALUE *)job.plan.out + first;
    }
    return part;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(load_on_core)(FERRY_DETAIL_JOB job,
                                                       FERRY_DETAIL_SPACE *space,
                                                       ferry_detail_scan_tile tile) {
    ferry_detail_scan_team alone = {0, 1};
    if (!FERRY_DETAIL_MY(reads_directly)(job, tile)) {
        FERRY_DETAIL_MY(load)(alone, job, space, tile.first, 0, tile.count);
    }
#if FERRY_DETAIL_HAS_RUNS
    FERRY_DETAIL_ZERO(space->heads);
#endif
#if defined(FERRY_DETAIL_SCAN_BY_KEY)
    FERRY_DETAIL_FOR_KEYS(job.plan, mark_keys, alone, job.plan, tile.first, 0, tile.count,
                          space->heads);
#elif defined(FERRY_DETAIL_SCAN_BY_SEGMENT)
    ferry_detail_boundaries own = {0, job.plan.segments + 1};
    own.begin = ferry_detail_find_boundary(job.plan, own, ferry_detail_tile_edge(tile, 0));
    own.end = ferry_detail_find_boundary(job.plan, own, ferry_detail_tile_edge(tile, 1));
    space->boundaries = own;
    FERRY_DETAIL_MY(note_extent)(job, space);
    ferry_detail_mark_offsets(alone, job.plan, own, tile, space->heads);
#endif
}

/* What the first walk has found out about a share. */
typedef struct {
    FERRY_DETAIL_CARRY own, through;
} FERRY_DETAIL_MY(walked);

/* Shares are short and independent, so a core overlaps the latencies of their operators. */
FERRY_DETAIL_INLINE FERRY_DETAIL_CARRY
FERRY_DETAIL_MY(fold_on_core)(FERRY_DETAIL_JOB job, FERRY_DETAIL_SPACE *space,
                              ferry_detail_scan_tile tile, FERRY_DETAIL_MY(walked) * walked) {
    FERRY_DETAIL_CARRY total;
    FERRY_DETAIL_ZERO(total);
    for (uint32_t rank = 0; rank * FERRY_DETAIL_MY(share) < tile.count; rank++) {
        FERRY_DETAIL_MY(part) part = FERRY_DETAIL_MY(share_on_core)(job, space, tile, rank);
        if (FERRY_DETAIL_MY(reads_directly)(job, tile)) {
            ferry_detail_prefetch(part.from, FERRY_DETAIL_MY(share) * sizeof *part.from);
        }
        FERRY_DETAIL_CARRY own = FERRY_DETAIL_MY(fold_share)(job, part);
        total = rank > 0 ? FERRY_DETAIL_MY(join)(job.plan.operation, total, own) : own;
        walked[rank].through = total;
        if (FERRY_DETAIL_HAS_RUNS) {
            walked[rank].own = own;
        }
    }
    return total;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(tile_on_core)(FERRY_DETAIL_JOB job, uint32_t index,
                                                       ferry_detail_scan_tile tile) {
    ferry_detail_scan_team alone = {0, 1};
    FERRY_DETAIL_SPACE space;
    FERRY_DETAIL_MY(walked) walked[FERRY_DETAIL_MY(threads)];
    FERRY_DETAIL_MY(load_on_core)(job, &space, tile);
    FERRY_DETAIL_CARRY before_tile =
        FERRY_DETAIL_MY(cpu_lookback)(job.plan.cpu_lookback, job.plan.operation, index,
                                      FERRY_DETAIL_MY(fold_on_core)(job, &space, tile, walked));
    FERRY_DETAIL_CARRY before = before_tile;
    for (uint32_t rank = 0; rank * FERRY_DETAIL_MY(share) < tile.count; rank++) {
        FERRY_DETAIL_MY(part) part = FERRY_DETAIL_MY(share_on_core)(job, &space, tile, rank);
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
        if (FERRY_DETAIL_MY(reduces)(job)) {
            FERRY_DETAIL_MY(close_runs)(job, &space, tile, rank, part.heads, before,
                                        walked[rank].own);
        }
#endif
        if (!FERRY_DETAIL_MY(reduces)(job)) {
            if (FERRY_DETAIL_MY(writes_directly)(job, tile)) {
                ferry_detail_prefetch(part.to, FERRY_DETAIL_MY(share) * sizeof *part.to);
            }
            FERRY_DETAIL_MY(scan_share)(job, part, before);
        }
        FERRY_DETAIL_CARRY through = walked[rank].through;
        before =
            index > 0 ? FERRY_DETAIL_MY(join)(job.plan.operation, before_tile, through) : through;
    }
    if (!FERRY_DETAIL_MY(reduces)(job) && !FERRY_DETAIL_MY(writes_directly)(job, tile)) {
        FERRY_DETAIL_MY(store)(alone, job, &space, tile.first, 0, tile.count);
    }
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    if (FERRY_DETAIL_MY(reduces)(job)) {
        FERRY_DETAIL_MY(write_segments)(alone, job, &space, tile);
    }
#endif
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    ferry_detail_scan_team alone = {0, 1};
    size_t n = FERRY_DETAIL_MY(take_count)(&job.plan, begin == 0);
    for (size_t item = begin; item < end;) {
        uint32_t index = ferry_detail_draw_tile(job.plan.cpu_lookback, job.plan.launched);
        if (index >= job.plan.launched) {
            item++;
            continue;
        }
        ferry_detail_scan_tile tile = ferry_detail_scan_tile_at(index, FERRY_DETAIL_MY(tile), n);
        if (tile.count > 0) {
            FERRY_DETAIL_MY(tile_on_core)(job, index, tile);
        }
        FERRY_DETAIL_MY(visit_segments)(alone, job, index);
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);
