/* Part of instance.h: a reduction by key on a GPU, in one launch.
 *
 * Only the runs wait in shared memory for the look-back, so a tile can be longer than that memory.
 * A warp whose list is full goes on to count its runs, and reads the rest of its stretch again once
 * it knows where they go. Values that may be read only once get room for all their totals. */

/* A short input gets fewer rounds, to keep the whole device busy. A count on the device can only
 * shorten the tile further, and so gives the same bits as that count on the host. */
FERRY_DETAIL_INLINE uint8_t FERRY_DETAIL_MY(halvings_for)(ferry_detail_scan_plan plan, size_t n) {
    size_t wave = (size_t)plan.resident_groups * FERRY_DETAIL_MY(run_tile);
    uint32_t halvings = 0;
    FERRY_DETAIL_UNROLL
    for (uint32_t parts = 2; parts <= FERRY_DETAIL_RUNS_ROUNDS; parts *= 2) {
        halvings += n <= wave / parts;
    }
    return halvings > plan.halvings ? (uint8_t)halvings : plan.halvings;
}

/* Gives each warp its stretch of the tile. Returns the tag before the look-back's: to add 1
 * here would wait for its load. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(share_out)(ferry_item it, ferry_detail_scan_plan plan,
                                                        FERRY_DETAIL_MY(run_space) * space,
                                                        ferry_detail_scan_tile tile) {
    /* These divide by constants, which spares a GPU a call. */
    size_t tiles = ferry_detail_divide_up(tile.n << plan.halvings, FERRY_DETAIL_MY(run_tile));
    uint32_t halvings =
        ferry_detail_min_u32(plan.halvings, __builtin_ctz(FERRY_DETAIL_RUNS_ROUNDS));
    uint32_t length = ferry_warp_width(it) * FERRY_DETAIL_MY(per_tile), warp = ferry_warp_id(it);
    ferry_detail_scan_tile part = ferry_detail_scan_tile_at(warp, length >> halvings, tile.count);
    if (ferry_lane(it) == 0) {
        FERRY_DETAIL_MY(stretch) *stretch = &space->stretches[warp];
        uint32_t lanes_before = warp * ferry_warp_width(it), size = sizeof(FERRY_DETAIL_VALUE);
        FERRY_DETAIL_ZERO(*stretch);
        stretch->first = tile.first + part.first;
        stretch->count = part.count;
        stretch->totals_at = (uint32_t)sizeof *space + lanes_before * plan.total_entries * size;
        stretch->keys_at = (uint32_t)sizeof *space + plan.group_totals * size +
                           lanes_before * plan.key_entries * plan.key_bytes;
    }
    if (ferry_local_rank(it) == 0) {
        space->tiles = tiles;
        space->warps = ((tile.count << halvings) + length - 1) / length;
    }
    ferry_warp_barrier(it);
    return ferry_detail_lookback_begin(it, plan.tile_status, ferry_group_id(it, 0), tiles).tag - 1;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_MY(list)
    FERRY_DETAIL_MY(list_of)(FERRY_DETAIL_MY(run_space) * space,
                             const FERRY_DETAIL_MY(stretch) * stretch) {
    FERRY_DETAIL_MY(list)
    list = {(FERRY_DETAIL_VALUE *)(void *)((char *)space + stretch->totals_at),
            (char *)space + stretch->keys_at};
    return list;
}

/* Given its stretch's total, a warp learns where its runs go, and completes the first. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(link_stretch)(ferry_item it, FERRY_DETAIL_JOB job,
                                                       FERRY_DETAIL_MY(run_space) * space,
                                                       uint32_t tag, FERRY_DETAIL_CARRY own) {
    uint32_t warp = ferry_warp_id(it);
    size_t tile = ferry_group_id(it, 0);
    if (ferry_lane(it) == 0) {
        space->through_warp[warp] = own;
    }
    ferry_barrier(it);
    if (warp == 0) {
        ferry_detail_lookback lookback = {job.plan.tile_status, tile, space->tiles, 0, tag,
                                          job.plan.operation};
        FERRY_DETAIL_FOR_OPERATION(lookback.operation,
                                   FERRY_DETAIL_MY(link_tile)(it, lookback, space->through_warp,
                                                              space->warps, &space->before_tile));
    }
    ferry_barrier(it);
    if (ferry_lane(it) > 0 || warp >= space->warps) {
        return;
    }
    FERRY_DETAIL_CARRY before = space->before_tile;
    if (warp > 0) {
        FERRY_DETAIL_CARRY in_tile = space->through_warp[warp - 1];
        before = tile > 0 ? FERRY_DETAIL_MY(join)(job.plan.operation, before, in_tile) : in_tile;
    }
    FERRY_DETAIL_MY(stretch) *stretch = &space->stretches[warp];
    stretch->runs_before = before.heads;
    if (own.heads > 0 && before.heads > 0) {
        FERRY_DETAIL_MY(close_run)(job, FERRY_DETAIL_MY(list_of)(space, stretch).totals,
                                   before.value, stretch->starts_with_head);
    }
    if (tile + 1 == space->tiles && warp + 1 == space->warps) {
        FERRY_DETAIL_MY(write_last_run)(job,
                                        FERRY_DETAIL_MY(join)(job.plan.operation, before, own));
    }
}

/* Writes what the warp has listed of its `runs`, and then reads and writes the rest in rounds. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_stretch)(ferry_item it, FERRY_DETAIL_JOB job,
                                                        FERRY_DETAIL_MY(run_space) * space,
                                                        uint32_t runs) {
    ferry_detail_scan_team warp = {ferry_lane(it), ferry_warp_width(it)};
    FERRY_DETAIL_MY(stretch) *stretch = &space->stretches[ferry_warp_id(it)];
    FERRY_DETAIL_MY(progress) progress = stretch->listed;
    bool holds_all_totals = job.plan.total_entries > job.plan.key_entries;
    uint32_t totals = holds_all_totals ? runs : progress.runs;
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t written = 0;; totals = holds_all_totals ? 0 : progress.runs) {
        FERRY_DETAIL_MY(list) list = FERRY_DETAIL_MY(list_of)(space, stretch);
        size_t first = stretch->runs_before + written;
        FERRY_DETAIL_MY(write_firsts)(warp, job.plan, list, first, progress.runs,
                                      stretch->first + progress.done);
        FERRY_DETAIL_MY(write_totals)(warp, job, list, first, totals);
        if (progress.done == stretch->count) {
            return;
        }
        written += progress.runs;
        progress.runs = 0;
        ferry_warp_barrier(it);
        FERRY_DETAIL_MY(take_round)(it, job, stretch, list, &progress, !holds_all_totals);
        ferry_warp_barrier(it);
    }
}

FERRY_DETAIL_SCAN_GROUP_BODY void FERRY_DETAIL_MY(run_groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    FERRY_DETAIL_MY(run_space) *space = (FERRY_DETAIL_MY(run_space) *)ferry_dynamic_shared(it);
    ferry_detail_scan_team warp = {ferry_lane(it), ferry_warp_width(it)};
    size_t index = ferry_group_id(it, 0);
    size_t n = FERRY_DETAIL_MY(count_keys)(&job.plan, index == 0 && ferry_local_rank(it) == 0);
    if (job.plan.count != NULL) {
        job.plan.halvings = FERRY_DETAIL_MY(halvings_for)(job.plan, n);
    }
    ferry_detail_scan_tile tile =
        ferry_detail_scan_tile_at(index, FERRY_DETAIL_MY(run_tile) >> job.plan.halvings, n);
    if (tile.count == 0) {
        return;
    }
    uint32_t last_tag = FERRY_DETAIL_MY(share_out)(it, job.plan, space, tile);
    FERRY_DETAIL_MY(stretch) *stretch = &space->stretches[ferry_warp_id(it)];
    FERRY_DETAIL_MY(progress) progress;
    FERRY_DETAIL_ZERO(progress);
    FERRY_DETAIL_KEEP_ROLLED
    while (progress.done < stretch->count) {
        FERRY_DETAIL_MY(take_round)(it, job, stretch, FERRY_DETAIL_MY(list_of)(space, stretch),
                                    &progress, true);
        if (warp.rank == 0 && progress.runs <= warp.size * job.plan.key_entries) {
            stretch->listed = progress;
        }
    }
    FERRY_DETAIL_CARRY own = {progress.running, progress.runs};
    FERRY_DETAIL_MY(link_stretch)(it, job, space, last_tag + 1, own);
    ferry_warp_barrier(it);
    FERRY_DETAIL_MY(write_stretch)(it, job, space, progress.runs);
}
FERRY_DETAIL_RESIDENT_KERNEL(FERRY_DETAIL_MY(run_threads), FERRY_DETAIL_MY(run_resident),
                             FERRY_DETAIL_MY(run_groups), FERRY_DETAIL_JOB);

#ifdef FERRY_DETAIL_SCAN_ACCESS
/* Choices at run time take registers, and so groups. The usual call has a kernel without them. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(usual_run_groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    job.plan = FERRY_DETAIL_MY(as_usual)(job.plan);
    FERRY_DETAIL_MY(run_groups)(it, job);
}
FERRY_DETAIL_RESIDENT_KERNEL(FERRY_DETAIL_MY(run_threads), FERRY_DETAIL_RUNS_RESIDENT_THREADS,
                             FERRY_DETAIL_MY(usual_run_groups), FERRY_DETAIL_JOB);
#endif
