/* Part of instance.h: a warp reduces a round in its registers, and lists the runs. */

typedef FERRY_DETAIL_VALUE FERRY_DETAIL_MY(row_values)[FERRY_DETAIL_MY(row_pack)];

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(read_rows)(ferry_item it, FERRY_DETAIL_JOB job,
                                                    const ferry_detail_round *round,
                                                    FERRY_DETAIL_MY(row_values) * values) {
    enum { pack = FERRY_DETAIL_MY(row_pack) };
    size_t first = round->first + ferry_detail_pack_at(it, 0, pack);
    FERRY_DETAIL_UNROLL
    for (uint32_t row = 0; row < FERRY_DETAIL_MY(rows); row++) {
        FERRY_DETAIL_ZERO(values[row]);
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < pack; k++) {
            if (round->present >> (row * pack + k) & 1) {
                values[row][k] =
                    FERRY_DETAIL_MY(read)(job, first + (row * ferry_warp_width(it) * pack + k));
            }
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(load_values)(ferry_item it, FERRY_DETAIL_JOB job,
                                                      const ferry_detail_round *round,
                                                      FERRY_DETAIL_MY(row_values) * values) {
    if (!round->is_whole || !FERRY_DETAIL_MY(in_is_plain)(job) ||
        job.plan.in % ferry_detail_pack_alignment(sizeof *values) != 0) {
        FERRY_DETAIL_FOR_INPUT_SIZE(job, FERRY_DETAIL_MY(read_rows)(it, job, round, values));
        return;
    }
    size_t first = round->first + ferry_detail_pack_at(it, 0, FERRY_DETAIL_MY(row_pack));
    uintptr_t from = job.plan.in + first * sizeof(FERRY_DETAIL_VALUE);
    FERRY_DETAIL_UNROLL
    for (size_t row = 0; row < FERRY_DETAIL_MY(rows); row++) {
        ferry_detail_move_pack(values[row],
                               (const void *)(from + row * ferry_warp_width(it) * sizeof *values),
                               sizeof *values, false);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(open_runs)(FERRY_DETAIL_JOB job, uint32_t heads,
                                                    FERRY_DETAIL_MY(row_values) * values) {
    enum { pack = FERRY_DETAIL_MY(row_pack) };
    FERRY_DETAIL_UNROLL
    for (uint32_t at = 0; at < FERRY_DETAIL_MY(per_round); at++) {
        if (heads >> at & 1) {
            values[at / pack][at % pack] =
                FERRY_DETAIL_MY(open_run)(job, values[at / pack][at % pack]);
        }
    }
}

/* Lists the totals of a row. `carried` is the total of the run that reaches into it, if it
 * `follows` other elements of the stretch. Returns the same for the next row. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE
FERRY_DETAIL_MY(fold_row)(ferry_item it, FERRY_DETAIL_JOB job, const ferry_detail_round *round,
                          uint32_t row, const FERRY_DETAIL_VALUE *values,
                          FERRY_DETAIL_VALUE *totals, FERRY_DETAIL_VALUE carried, bool follows) {
    enum { pack = FERRY_DETAIL_MY(row_pack) };
    uint32_t lane = ferry_lane(it), width = ferry_warp_width(it), operation = job.plan.operation;
    uint32_t present = ferry_detail_row_bits(round->present, row, pack);
    uint32_t heads = ferry_detail_row_bits(round->heads, row, pack);
    uint32_t listed = round->runs <= width * job.plan.total_entries ? heads : 0;
    FERRY_DETAIL_VALUE *to = totals + round->entry[row] + (heads & 1);
    FERRY_DETAIL_VALUE running = values[0];
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 1; k < pack; k++) {
        if (listed >> k & 1) {
            *to++ = running;
        }
        if (heads >> k & 1) {
            running = values[k];
        } else if (present >> k & 1) {
            running = FERRY_DETAIL_MY(apply)(operation, running, values[k]);
        }
    }

    uint32_t to_head = ferry_detail_distance_to_head(it, heads != 0);
    to_head = present != 0 ? to_head : 0;
    uint32_t reach = ferry_detail_min_u32(to_head, lane);
    FERRY_DETAIL_UNROLL
    for (uint32_t distance = 1; distance < width; distance *= 2) {
        FERRY_DETAIL_VALUE below = ferry_warp_shuffle_up(it, running, distance);
        if (distance <= reach) {
            running = FERRY_DETAIL_MY(apply)(operation, below, running);
        }
    }
    if (to_head > lane && follows) {
        running = FERRY_DETAIL_MY(apply)(operation, carried, running);
    }
    FERRY_DETAIL_VALUE before = ferry_warp_shuffle_up(it, running, 1);
    if (listed != 0 && (lane > 0 || follows)) {
        FERRY_DETAIL_MY(close_run)(job, totals + round->entry[row], lane > 0 ? before : carried,
                                   heads & 1);
    }
    uint32_t last_lane = ferry_detail_min_u32((round->count - 1) / pack - row * width, width - 1);
    return ferry_warp_shuffle(it, running, round->is_whole ? width - 1 : last_lane);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(fold_rows)(ferry_item it, FERRY_DETAIL_JOB job,
                                                    const ferry_detail_round *round,
                                                    FERRY_DETAIL_MY(row_values) * values,
                                                    FERRY_DETAIL_VALUE *totals,
                                                    FERRY_DETAIL_MY(progress) * progress) {
    FERRY_DETAIL_UNROLL
    for (uint32_t row = 0; row < FERRY_DETAIL_MY(rows); row++) {
        if (round->is_whole ||
            row * ferry_warp_width(it) * FERRY_DETAIL_MY(row_pack) < round->count) {
            progress->running =
                FERRY_DETAIL_MY(fold_row)(it, job, round, row, values[row], totals,
                                          progress->running, row > 0 || progress->done > 0);
        }
    }
}

/* Whole rounds get copies with fewer tests, for the usual operators. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(fold_round)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     ferry_detail_round round,
                                                     FERRY_DETAIL_MY(row_values) * values,
                                                     FERRY_DETAIL_VALUE *totals,
                                                     FERRY_DETAIL_MY(progress) * progress) {
    if (job.plan.has_initial) {
        FERRY_DETAIL_FOR_OPERATION(job.plan.operation,
                                   FERRY_DETAIL_MY(open_runs)(job, round.heads, values));
    }
    if (round.is_whole) {
        round.present = UINT32_MAX;
        FERRY_DETAIL_RETURN_IF_USUAL(
            job.plan.operation,
            FERRY_DETAIL_MY(fold_rows)(it, job, &round, values, totals, progress));
    }
    FERRY_DETAIL_MY(fold_rows)(it, job, &round, values, totals, progress);
}

/* Takes the next round of a stretch. It leaves the values alone unless it `folds`. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(take_round)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     FERRY_DETAIL_MY(stretch) * stretch,
                                                     FERRY_DETAIL_MY(list) list,
                                                     FERRY_DETAIL_MY(progress) * progress,
                                                     bool folds) {
    ferry_detail_round round;
    FERRY_DETAIL_ZERO(round);
    round.first = stretch->first + progress->done;
    round.count = stretch->count - progress->done;
    round.runs = progress->runs;
    ferry_detail_note_present(it, &round, FERRY_DETAIL_MY(rows), FERRY_DETAIL_MY(row_pack));
    FERRY_DETAIL_MY(row_values) values[FERRY_DETAIL_MY(rows)];
    if (folds) {
        FERRY_DETAIL_MY(load_values)(it, job, &round, values);
    }
    FERRY_DETAIL_FOR_KEYS(job.plan, list_keys, it, job.plan, &round, list.keys);
    if (progress->done == 0 && ferry_lane(it) == 0) {
        stretch->starts_with_head = round.heads & 1;
    }
    if (folds) {
        FERRY_DETAIL_MY(fold_round)(it, job, round, values, list.totals, progress);
    }
    progress->done +=
        ferry_detail_min_u32(round.count, ferry_warp_width(it) * FERRY_DETAIL_MY(per_round));
    progress->runs = round.runs;
}
