/* Part of ferry/algo/reduce.h: the path for a CPU. Each thread reduces some parts, and the last to
 * finish combines them all. There is one loop for every alignment and thread, so it can use
 * `operate`, which vectorises under any flags. */

enum {
    FERRY_DETAIL_MY(fitting_lanes) = FERRY_DETAIL_REDUCE_LANE_BYTES / sizeof(FERRY_DETAIL_VALUE),
    FERRY_DETAIL_MY(lanes) = !FERRY_DETAIL_IN_ANY_ORDER || FERRY_DETAIL_MY(fitting_lanes) < 1 ? 1
                             : FERRY_DETAIL_MY(fitting_lanes) < FERRY_DETAIL_REDUCE_MAX_LANES
                                 ? FERRY_DETAIL_MY(fitting_lanes)
                                 : FERRY_DETAIL_REDUCE_MAX_LANES
};

/* Whole rounds of the lanes, which are at least one. Spelling out the lanes lets the compiler
 * vectorise without reordering anything itself, and constant bounds keep them in registers. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_rounds)(FERRY_DETAIL_SOURCE source,
                                                                    ferry_detail_row row,
                                                                    size_t end) {
    FERRY_DETAIL_VALUE lanes[FERRY_DETAIL_MY(lanes)];
    for (size_t lane = 0; lane < FERRY_DETAIL_MY(lanes); lane++) {
        lanes[lane] = FERRY_DETAIL_MY(element_at)(source, row.x_begin + lane, row.y, row.z);
    }
    for (size_t x = row.x_begin + FERRY_DETAIL_MY(lanes); x < end; x += FERRY_DETAIL_MY(lanes)) {
#if FERRY_DETAIL_FROM_ARRAY
        ferry_detail_prefetch(source.in + x, FERRY_DETAIL_MY(lanes) * sizeof *source.in);
#endif
        for (size_t lane = 0; lane < FERRY_DETAIL_MY(lanes); lane++) {
            lanes[lane] = FERRY_DETAIL_MY(operate)(
                lanes[lane], FERRY_DETAIL_MY(element_at)(source, x + lane, row.y, row.z));
        }
    }
    FERRY_DETAIL_VALUE total = lanes[0];
    for (size_t lane = 1; lane < FERRY_DETAIL_MY(lanes); lane++) {
        total = FERRY_DETAIL_MY(operate)(total, lanes[lane]);
    }
    return total;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_row)(FERRY_DETAIL_SOURCE source,
                                                                 ferry_detail_row row) {
    size_t x = row.x_end - ((row.x_end - row.x_begin) % FERRY_DETAIL_MY(lanes));
    FERRY_DETAIL_VALUE total = x > row.x_begin
                                   ? FERRY_DETAIL_MY(fold_rounds)(source, row, x)
                                   : FERRY_DETAIL_MY(element_at)(source, x++, row.y, row.z);
    for (; x < row.x_end; x++) {
        total =
            FERRY_DETAIL_MY(operate)(total, FERRY_DETAIL_MY(element_at)(source, x, row.y, row.z));
    }
    return total;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(fold_part)(FERRY_DETAIL_JOB job, size_t part) {
#ifdef FERRY_ITEM_FUNCTION
    size_t nx = job.source.box.x.size, ny = job.source.box.y.size;
#else
    size_t nx = job.plan.n, ny = 1;
#endif
    FERRY_DETAIL_VALUE *partial = (FERRY_DETAIL_VALUE *)job.partials + part;
    size_t begin = part * job.plan.span;
    size_t end = ferry_detail_min_size(begin + job.plan.span, job.plan.n);
    for (ferry_detail_row row = ferry_detail_first_row(nx, ny, begin, end); row.left > 0;
         row = ferry_detail_next_row(nx, ny, row)) {
        FERRY_DETAIL_VALUE total = FERRY_DETAIL_MY(fold_row)(job.source, row);
        *partial = row.left == end - begin ? total : FERRY_DETAIL_MY(operate)(*partial, total);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    if (job.count != NULL) {
        size_t n = ferry_detail_counted(job.plan.n, job.count), launched = job.plan.parts;
        if (begin == 0) {
            ferry_detail_check_counted(job.plan.n, job.count, job.count_error);
        }
        if (n == 0) {
            if (begin == 0) {
                FERRY_DETAIL_MY(finish_empty)(job);
            }
            return;
        }
        job.plan = ferry_detail_plan_for_cores(n, job.plan.most_parts, FERRY_DETAIL_FROM_ARRAY);
        begin = begin * job.plan.parts / launched;
        end = end * job.plan.parts / launched;
        if (begin == end) {
            return;
        }
    }
    for (size_t part = begin; part < end; part++) {
        FERRY_DETAIL_MY(fold_part)(job, part);
    }
    if (ferry_detail_finished_last(job.ticket, (uint32_t)(end - begin), job.plan.parts)) {
        FERRY_DETAIL_MY(finish)(job, FERRY_DETAIL_MY(fold_partials)(job, 0, job.plan.parts));
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);
