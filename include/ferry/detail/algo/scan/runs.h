/* Part of instance.h: writes the keys and the totals of a reduction by key. */

/* A head gives its run a key, and ends the run before. Neither goes beyond the head's own index,
 * and all input up to there has been read by now, so the outputs may be the inputs. `keys` are the
 * tile's, or those of the listed runs if they `are_picked`. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_listed)(ferry_detail_scan_team team,
                                                       FERRY_DETAIL_JOB job,
                                                       FERRY_DETAIL_SPACE *space, const void *keys,
                                                       bool are_picked, size_t first,
                                                       ferry_detail_listed_runs runs) {
    void *to = (void *)(job.plan.keys_out + runs.first * job.plan.key_bytes);
    if (are_picked) {
        FERRY_DETAIL_FOR_KEY_SIZE(job.plan, write_picked, team, to, keys, runs.count);
    } else if (job.plan.keys_out != job.plan.keys ||
               runs.first + runs.count - 1 != first + runs.starts[runs.count - 1]) {
        /* Otherwise they are where they belong, and the next tile may be reading the last. */
        FERRY_DETAIL_FOR_KEY_SIZE(job.plan, pick_keys, team, to, keys, runs);
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t j = team.rank + (runs.first == 0); j < runs.count; j += team.size) {
        FERRY_DETAIL_VALUE total = *FERRY_DETAIL_MY(cell)(space, runs.starts[j]);
        FERRY_DETAIL_MY(write)(job, runs.first + j - 1, total);
    }
}

/* The runs that a warp lists at once. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(list_length)(ferry_item it, FERRY_DETAIL_JOB job) {
    return ferry_warp_width(it) *
           (job.plan.picks > 0 ? job.plan.picks : (uint32_t)FERRY_DETAIL_SCAN_LISTED_RUNS);
}

FERRY_DETAIL_INLINE char *FERRY_DETAIL_MY(picked_keys)(ferry_item it, FERRY_DETAIL_JOB job,
                                                       FERRY_DETAIL_SPACE *space, uint32_t warp) {
    uint32_t offset = warp * FERRY_DETAIL_MY(list_length)(it, job) * job.plan.key_bytes;
    return (char *)(space + 1) + offset;
}

/* Lists the `heads` of share `rank` from entry `next` on, as far as they fit. Returns the rest. */
FERRY_DETAIL_INLINE FERRY_DETAIL_HEADS FERRY_DETAIL_MY(list_heads)(uint16_t *starts,
                                                                   uint32_t length, uint32_t next,
                                                                   uint32_t rank,
                                                                   FERRY_DETAIL_HEADS heads) {
    FERRY_DETAIL_KEEP_ROLLED
    for (; heads != 0 && next < length; heads &= heads - 1) {
        starts[next++] =
            (uint16_t)(rank * FERRY_DETAIL_MY(share) + (uint32_t)__builtin_ctzg(heads));
    }
    return heads;
}

/* Lists the first runs in the shares of warp `owner`, and picks their keys. After the look-back,
 * those would no longer be in the cache. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(pick_early)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_SPACE *space,
                                                     ferry_detail_scan_tile tile, uint32_t owner) {
    ferry_detail_scan_team warp = {ferry_lane(it), ferry_warp_width(it)};
    uint32_t rank = owner * warp.size + warp.rank, length = FERRY_DETAIL_MY(list_length)(it, job);
    FERRY_DETAIL_HEADS heads = FERRY_DETAIL_MY(share_of)(space, tile, rank).heads;
    uint32_t own = (uint32_t)__builtin_popcountg(heads), through = own;
    FERRY_DETAIL_UNROLL
    for (uint32_t distance = 1; distance < warp.size; distance *= 2) {
        uint32_t below = ferry_warp_shuffle_up(it, through, distance);
        through += warp.rank >= distance ? below : 0;
    }
    uint16_t *starts = space->starts + (size_t)owner * length;
    FERRY_DETAIL_MY(list_heads)(starts, length, through - own, rank, heads);
    ferry_detail_listed_runs runs = {
        0, starts, ferry_detail_min_u32(length, ferry_warp_shuffle(it, through, warp.size - 1))};
    ferry_warp_barrier(it);
    FERRY_DETAIL_FOR_KEY_SIZE(job.plan, stage_keys, warp,
                              FERRY_DETAIL_MY(picked_keys)(it, job, space, owner),
                              ferry_detail_keys_of(job.plan, tile), runs);
}

/* The first warp is busy looking back, so the last does its part too. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(pick_while_waiting)(ferry_item it, FERRY_DETAIL_JOB job,
                                                             FERRY_DETAIL_SPACE *space,
                                                             ferry_detail_scan_tile tile) {
    uint32_t warp = ferry_warp_id(it), warps = ferry_warp_count(it);
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t turn = warp == 0; job.plan.picks > 0 && turn <= (warp + 1 == warps); turn++) {
        FERRY_DETAIL_MY(pick_early)(it, job, space, tile, turn == 0 ? warp : 0);
    }
    ferry_detail_await_staged();
}

/* Each lane has the `heads` of its share, and the number of runs `before` it. The lanes list the
 * warp's runs, and then take them in turn, so that their stores are neighbours. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_runs)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_SPACE *space,
                                                     ferry_detail_scan_tile tile,
                                                     FERRY_DETAIL_HEADS heads, size_t before) {
    ferry_detail_scan_team warp = {ferry_lane(it), ferry_warp_width(it)};
    uint32_t rank = ferry_local_rank(it), begin = (rank - warp.rank) * FERRY_DETAIL_MY(share);
    if (begin >= tile.count) {
        return;
    }
    uint32_t last_lane =
        ferry_detail_min_u32((tile.count - begin - 1) / FERRY_DETAIL_MY(share), warp.size - 1);
    size_t base = ferry_warp_shuffle(it, before, 0);
    uint32_t through = (uint32_t)(before - base) + (uint32_t)__builtin_popcountg(heads);
    uint32_t runs = ferry_warp_shuffle(it, through, last_lane),
             length = FERRY_DETAIL_MY(list_length)(it, job);
    uint16_t *starts = space->starts + (size_t)ferry_warp_id(it) * length;
    const void *keys = job.plan.holds_keys ? space + 1 : ferry_detail_keys_of(job.plan, tile);
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t done = 0; done < runs; done += length) {
        bool are_picked = done == 0 && job.plan.picks > 0;
        if (!are_picked || runs > length) {
            uint32_t next = through - (uint32_t)__builtin_popcountg(heads) - done;
            heads = FERRY_DETAIL_MY(list_heads)(starts, length, next, rank, heads);
        }
        ferry_warp_barrier(it);
        ferry_detail_listed_runs listed = {base + done, starts,
                                           ferry_detail_min_u32(length, runs - done)};
        FERRY_DETAIL_MY(write_listed)(
            warp, job, space,
            are_picked ? FERRY_DETAIL_MY(picked_keys)(it, job, space, ferry_warp_id(it)) : keys,
            are_picked, tile.first, listed);
        ferry_warp_barrier(it);
    }
}
