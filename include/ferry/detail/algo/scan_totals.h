/* Part of scan_engine.h: writes the totals of runs, which a scanned tile holds at their ends. */

#ifdef FERRY_DETAIL_SCAN_BY_KEY
/* A head gives its run a key, and ends the run before. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_found)(FERRY_DETAIL_JOB job,
                                                      FERRY_DETAIL_SPACE *space, size_t first,
                                                      ferry_detail_found_heads found) {
    FERRY_DETAIL_FOR_KEYS(job.plan, copy_keys, job.plan, first, found);
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < ferry_detail_heads_at_once; k++) {
        if (k < found.count && (k > 0 || found.run > 0)) {
            FERRY_DETAIL_VALUE total = *FERRY_DETAIL_MY(cell)(space, found.at[k]);
            FERRY_DETAIL_MY(write)(job, found.run + (size_t)k * found.stride - 1, total);
        }
    }
}

/* The position in a warp's shares of its head number `run`. Each lane has some `below` its own. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(find_head)(ferry_item it, uint32_t heads,
                                                        uint32_t below, uint32_t run) {
    uint32_t owner = 0;
    FERRY_DETAIL_UNROLL
    for (uint32_t step = ferry_warp_width(it) / 2; step > 0; step /= 2) {
        owner += ferry_warp_shuffle(it, below, owner + step) <= run ? step : 0;
    }
    uint32_t owned = ferry_warp_shuffle(it, heads, owner);
    return owner * FERRY_DETAIL_MY(share) +
           ferry_detail_nth_head(owned, run - ferry_warp_shuffle(it, below, owner));
}

/* Each lane has the `heads` of its share, and the number of runs `before` it. The lanes take the
 * warp's runs in turn, so that their stores are neighbours. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_runs)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_SPACE *space,
                                                     ferry_detail_scan_tile tile, uint32_t heads,
                                                     size_t before) {
    uint32_t width = ferry_warp_width(it), lane = ferry_lane(it);
    uint32_t begin = (ferry_local_rank(it) - lane) * FERRY_DETAIL_MY(share);
    if (begin >= tile.count) {
        return;
    }
    uint32_t last_lane =
        ferry_detail_min_u32((tile.count - begin - 1) / FERRY_DETAIL_MY(share), width - 1);
    size_t base = ferry_warp_shuffle(it, before, 0);
    uint32_t below = lane <= last_lane ? (uint32_t)(before - base) : UINT32_MAX;
    uint32_t runs = ferry_warp_shuffle(it, below + (uint32_t)__builtin_popcount(heads), last_lane);
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t done = 0; done < runs; done += ferry_detail_heads_at_once * width) {
        ferry_detail_found_heads found = {base + done + lane, width, 0, {0}};
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < ferry_detail_heads_at_once; k++) {
            uint32_t run = done + k * width + lane;
            if (run - lane < runs) {
                found.at[k] = begin + FERRY_DETAIL_MY(find_head)(it, heads, below, run);
                found.count += run < runs;
            }
        }
        FERRY_DETAIL_MY(write_found)(job, space, tile.first, found);
    }
}
#endif

#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
/* Empty segments may all lie in one tile, so they are shared out by their numbers instead. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_empty_segments)(ferry_detail_scan_team team,
                                                               FERRY_DETAIL_JOB job, size_t turn) {
    size_t begin = turn * job.plan.segments_per_turn;
    size_t end = ferry_detail_min_size(begin + job.plan.segments_per_turn, job.plan.segments);
    for (size_t segment = begin + team.rank; segment < end; segment += team.size) {
        if (ferry_detail_offset(job.plan, segment + 1) <= ferry_detail_offset(job.plan, segment)) {
            FERRY_DETAIL_MY(write)(job, segment, job.initial);
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_segments)(ferry_detail_scan_team team,
                                                         FERRY_DETAIL_JOB job,
                                                         FERRY_DETAIL_SPACE *space,
                                                         ferry_detail_scan_tile tile) {
    ferry_detail_boundaries own = space->boundaries;
    for (uint32_t visit = team.rank; visit < ferry_detail_visits(own, tile); visit += team.size) {
        size_t boundary = ferry_detail_visited(job.plan, own, tile, visit);
        size_t begin = ferry_detail_offset(job.plan, boundary - (boundary > 0));
        size_t end = ferry_detail_offset(job.plan, boundary), at = end - tile.first;
        if (begin < end && at < (size_t)tile.count + ferry_detail_is_last_tile(tile)) {
            FERRY_DETAIL_VALUE total =
                at < tile.count ? *FERRY_DETAIL_MY(cell)(space, (uint32_t)at) : space->last_total;
            FERRY_DETAIL_MY(write)(job, boundary - 1, total);
        }
    }
}

/* A scan leaves alone what lies outside all segments. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(note_extent)(FERRY_DETAIL_JOB job,
                                                      FERRY_DETAIL_SPACE *space) {
    space->written_from = ferry_detail_offset(job.plan, 0);
    space->written_to = ferry_detail_offset(job.plan, job.plan.segments);
}
#endif

/* What a group, or a turn on a CPU, does even if it has no elements. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_empties)(ferry_detail_scan_team team,
                                                        FERRY_DETAIL_JOB job, size_t turn,
                                                        size_t n) {
    (void)team, (void)job, (void)turn, (void)n;
#if defined(FERRY_DETAIL_SCAN_BY_KEY)
    if (n == 0 && turn == 0 && team.rank == 0 && job.plan.form == ferry_detail_write_totals) {
        *(size_t *)job.plan.runs = 0;
    }
#elif defined(FERRY_DETAIL_SCAN_BY_SEGMENT)
    FERRY_DETAIL_MY(write_empty_segments)(team, job, turn);
#endif
}
