/* Part of scan_engine.h: the path for a CPU. Threads draw tiles in order, and a tile stays in the
 * cache between its two walks. Only the sum of the tiles' totals is serial. */

/* Waits for the total of all earlier tiles, and passes it on with this tile's. */
FERRY_DETAIL_INLINE FERRY_DETAIL_CARRY FERRY_DETAIL_MY(pass_on)(FERRY_DETAIL_JOB job,
                                                                uint32_t index, bool is_last,
                                                                FERRY_DETAIL_CARRY total) {
    enum { spins_before_yielding = 4096, a_cache_line_on = 16 };
    uint32_t *tiles_passed = (uint32_t *)job.plan.tickets + a_cache_line_on;
    FERRY_DETAIL_CARRY *so_far = (FERRY_DETAIL_CARRY *)job.plan.board, before;
    FERRY_DETAIL_ZERO(before);
    for (uint32_t spins = 0; ferry_load_acquire(tiles_passed) != index; spins++) {
        if (spins < spins_before_yielding) {
            ferry_detail_spin();
        } else {
            ferry_detail_back_off(0);
        }
    }
    if (index > 0) {
        before = *so_far;
        total = FERRY_DETAIL_MY(join)(job.plan.operation, before, total);
    }
    *so_far = total;
    ferry_store_release(tiles_passed, is_last ? 0 : index + 1);
    return before;
}

/* A plain scan of plain arrays needs no cells. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(is_direct)(FERRY_DETAIL_JOB job,
                                                    ferry_detail_scan_tile tile) {
    return !FERRY_DETAIL_HAS_RUNS && tile.count == FERRY_DETAIL_MY(tile) &&
           FERRY_DETAIL_MY(in_is_plain)(job) && FERRY_DETAIL_MY(out_is_plain)(job);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_MY(part)
    FERRY_DETAIL_MY(share_on_core)(FERRY_DETAIL_JOB job, FERRY_DETAIL_SPACE *space,
                                   ferry_detail_scan_tile tile, uint32_t rank) {
    FERRY_DETAIL_MY(part) part = FERRY_DETAIL_MY(share_of)(space, tile, rank);
    if (FERRY_DETAIL_MY(is_direct)(job, tile)) {
        size_t first = tile.first + (size_t)rank * FERRY_DETAIL_MY(share);
        part.from = (const FERRY_DETAIL_VALUE *)job.plan.in + first;
        part.to = (FERRY_DETAIL_VALUE *)job.plan.out + first;
    }
    return part;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(load_on_core)(FERRY_DETAIL_JOB job,
                                                       FERRY_DETAIL_SPACE *space,
                                                       ferry_detail_scan_tile tile) {
    ferry_detail_scan_team alone = {0, 1};
    if (!FERRY_DETAIL_MY(is_direct)(job, tile)) {
        FERRY_DETAIL_MY(load)(alone, job, space, tile.first, 0, tile.count);
    }
#if FERRY_DETAIL_HAS_RUNS
    FERRY_DETAIL_ZERO(space->heads);
#endif
#if defined(FERRY_DETAIL_SCAN_BY_KEY)
    FERRY_DETAIL_FOR_KEYS(job.plan, mark_keys, alone, job.plan, tile, space->heads);
#elif defined(FERRY_DETAIL_SCAN_BY_SEGMENT)
    ferry_detail_boundaries own = {0, job.plan.segments + 1};
    own.begin = ferry_detail_find_boundary(job.plan, own, ferry_detail_tile_edge(tile, 0));
    own.end = ferry_detail_find_boundary(job.plan, own, ferry_detail_tile_edge(tile, 1));
    space->boundaries = own;
    FERRY_DETAIL_MY(note_extent)(job, space);
    ferry_detail_mark_segments(alone, job.plan, own, tile, space->heads);
#endif
}

/* Shares are short and independent, so a core overlaps the latencies of their operators. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(tile_on_core)(FERRY_DETAIL_JOB job, uint32_t index,
                                                       ferry_detail_scan_tile tile) {
    ferry_detail_scan_team alone = {0, 1};
    FERRY_DETAIL_SPACE space;
    FERRY_DETAIL_CARRY through[FERRY_DETAIL_MY(threads)], total;
    FERRY_DETAIL_ZERO(total);
    uint32_t shares = (tile.count + FERRY_DETAIL_MY(share) - 1) / FERRY_DETAIL_MY(share);
    bool totals = FERRY_DETAIL_HAS_RUNS && job.plan.form == ferry_detail_write_totals;
    FERRY_DETAIL_MY(load_on_core)(job, &space, tile);
    for (uint32_t rank = 0; rank < shares; rank++) {
        FERRY_DETAIL_MY(part) part = FERRY_DETAIL_MY(share_on_core)(job, &space, tile, rank);
        if (FERRY_DETAIL_MY(is_direct)(job, tile)) {
            ferry_detail_prefetch(part.from, FERRY_DETAIL_MY(share) * sizeof(FERRY_DETAIL_VALUE));
            /* The output then arrives while the input does, and not afterwards. */
            ferry_detail_prefetch((const void *)((uintptr_t)part.to - FERRY_DETAIL_PREFETCH_BYTES),
                                  FERRY_DETAIL_MY(share) * sizeof(FERRY_DETAIL_VALUE));
        }
        FERRY_DETAIL_CARRY own = FERRY_DETAIL_MY(fold_share)(job, part);
        total = rank > 0 ? FERRY_DETAIL_MY(join)(job.plan.operation, total, own) : own;
        through[rank] = total;
    }
    FERRY_DETAIL_CARRY before_tile =
        FERRY_DETAIL_MY(pass_on)(job, index, ferry_detail_is_last_tile(tile), total);
    FERRY_DETAIL_CARRY before = before_tile;
    for (uint32_t rank = 0; rank < shares; rank++) {
        FERRY_DETAIL_MY(part) part = FERRY_DETAIL_MY(share_on_core)(job, &space, tile, rank);
        FERRY_DETAIL_MY(scan_share)(job, &space, tile, rank, part, before);
#ifdef FERRY_DETAIL_SCAN_BY_KEY
        for (; totals && part.heads != 0; part.heads &= part.heads - 1) {
            uint32_t at = rank * FERRY_DETAIL_MY(share) + (uint32_t)__builtin_ctz(part.heads);
            ferry_detail_found_heads found = {before.heads++, 1, 1, {at}};
            FERRY_DETAIL_MY(write_found)(job, &space, tile.first, found);
        }
#endif
        before = index > 0 ? FERRY_DETAIL_MY(join)(job.plan.operation, before_tile, through[rank])
                           : through[rank];
    }
    if (!totals && !FERRY_DETAIL_MY(is_direct)(job, tile)) {
        FERRY_DETAIL_MY(store)(alone, job, &space, tile.first, 0, tile.count);
    }
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    if (totals) {
        FERRY_DETAIL_MY(write_segments)(alone, job, &space, tile);
    }
#endif
}

/* A span says only how many tiles to draw. Whoever holds an earlier one is at work on it. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    ferry_detail_scan_team alone = {0, 1};
    size_t n = ferry_detail_counted(job.plan.n, job.plan.count);
    for (size_t turn = begin; turn < end; turn++) {
        uint32_t index = ferry_detail_add_ordered((uint32_t *)job.plan.tickets, 1);
        if (index == job.plan.launched - 1) {
            ferry_store_release((uint32_t *)job.plan.tickets, 0);
        }
        ferry_detail_scan_tile tile = ferry_detail_scan_tile_at(index, FERRY_DETAIL_MY(tile), n);
        if (tile.count > 0) {
            FERRY_DETAIL_MY(tile_on_core)(job, index, tile);
        }
        FERRY_DETAIL_MY(write_empties)(alone, job, index, n);
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);
