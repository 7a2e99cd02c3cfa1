/* Part of instance.h: writes the totals of segments. The first walk has left in each head's cell
 * the total of the run that it ends, as far as that lies in its share. */

/* Completes the `total` of a run that began `before` the elements that made it. If the `first` of
 * those is the head, there is nothing in `total` yet. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(close_run)(FERRY_DETAIL_JOB job, FERRY_DETAIL_VALUE *total,
                                                    FERRY_DETAIL_VALUE before, bool is_first) {
    if (!is_first) {
        FERRY_DETAIL_VALUE inside = *total;
        before = FERRY_DETAIL_MY(apply)(job.plan.operation, before, inside);
    }
    *total = before;
}

#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
/* Adds what precedes share `rank` to the run that ends first in it. The input's last run has no
 * head after it, so its total goes elsewhere. */
FERRY_DETAIL_INLINE void
FERRY_DETAIL_MY(close_runs)(FERRY_DETAIL_JOB job, FERRY_DETAIL_SPACE *space,
                            ferry_detail_scan_tile tile, uint32_t rank, FERRY_DETAIL_HEADS heads,
                            FERRY_DETAIL_CARRY before, FERRY_DETAIL_CARRY own) {
    if (heads != 0) {
        uint32_t at = (uint32_t)__builtin_ctzg(heads);
        FERRY_DETAIL_MY(close_run)(job, &space->cells[rank * FERRY_DETAIL_MY(pitch) + at],
                                   before.value, at == 0);
    }
    if (ferry_detail_is_last_tile(tile) && (rank + 1) * FERRY_DETAIL_MY(share) >= tile.count) {
        space->last_total = FERRY_DETAIL_MY(join)(job.plan.operation, before, own).value;
    }
}

/* Checks the offsets, and writes the totals of empty segments. Those may all lie in one tile, so
 * this work is shared out by the segments' numbers instead. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(check_segments)(ferry_detail_scan_team team,
                                                         FERRY_DETAIL_JOB job, size_t turn) {
    size_t begin = turn * job.plan.segments_per_turn;
    size_t end = ferry_detail_min_size(begin + job.plan.segments_per_turn, job.plan.segments);
    bool are_bad = false;
    for (size_t segment = begin + team.rank; segment < end; segment += team.size) {
        size_t from = ferry_detail_offset_at(job.plan.offsets, segment);
        size_t to = ferry_detail_offset_at(job.plan.offsets, segment + 1);
        are_bad |= to < from || to > job.plan.n;
        if (to <= from && FERRY_DETAIL_MY(reduces)(job)) {
            FERRY_DETAIL_MY(write)(job, segment, job.initial);
        }
    }
    if (are_bad) {
        ferry_detail_raise(job.plan.offsets_error);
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

/* Applies the count on the device, which is of segments if there are any, and returns the number of
 * elements. One group or thread `checks` it. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(take_count)(ferry_detail_scan_plan *plan, bool checks) {
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    size_t *counted = &plan->segments;
#else
    size_t *counted = &plan->n;
#endif
    if (checks) {
        ferry_detail_check_counted(*counted, plan->count, plan->count_error);
    }
    *counted = ferry_detail_counted(*counted, plan->count);
    return plan->n;
}

/* What a group, or a turn on a CPU, does even if it has no elements. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(visit_segments)(ferry_detail_scan_team team,
                                                         FERRY_DETAIL_JOB job, size_t turn) {
    (void)team, (void)job, (void)turn;
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    FERRY_DETAIL_MY(check_segments)(team, job, turn);
#endif
}
