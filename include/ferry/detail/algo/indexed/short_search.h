/* Part of ferry/algo/search.h: a GPU's search of an array that fits shared memory. */

enum {
    FERRY_DETAIL_MY(together) =
        1 + (sizeof(FERRY_DETAIL_VALUE) <= 16) * (FERRY_DETAIL_SHORT_SEARCH_PER_THREAD - 1),
    FERRY_DETAIL_MY(short_tile) = FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(together)
};

/* `first` is the index of the item's first value. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(search_copy)(FERRY_DETAIL_JOB job,
                                                      const FERRY_DETAIL_VALUE *sorted,
                                                      size_t first, bool upper) {
    FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(together)];
    uint32_t passed[FERRY_DETAIL_MY(together)];
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < FERRY_DETAIL_MY(together); k++) {
        size_t at = first + k * FERRY_DETAIL_MY(threads);
        values[k] = job.values[at < job.n ? at : first];
        passed[k] = 0;
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t left = (uint32_t)job.sorted_count + 1, half = 0; left > 1; left -= half) {
        /* Exact halves of a power of two would put all the first probes in one bank. */
        half = left / 2 - left / 128;
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < FERRY_DETAIL_MY(together); k++) {
            bool is_before =
                FERRY_DETAIL_MY(is_before)(job, sorted[passed[k] + half - 1], values[k], upper);
            passed[k] += __builtin_unpredictable(is_before) ? half : 0;
        }
    }
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < FERRY_DETAIL_MY(together); k++) {
        FERRY_DETAIL_MY(write_position)(job, first + k * FERRY_DETAIL_MY(threads), passed[k]);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(short_groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    FERRY_DETAIL_VALUE *sorted = (FERRY_DETAIL_VALUE *)ferry_dynamic_shared(it);
    size_t first = ferry_group_id(it, 0) * FERRY_DETAIL_MY(short_tile) + ferry_local_rank(it);
    if (first == 0) {
        FERRY_DETAIL_MY(check_counts)(job);
    }
    job.n = ferry_detail_counted(job.n, job.options.count);
    job.sorted_count = ferry_detail_counted(job.sorted_count, job.options.sorted_count);
    for (size_t at = ferry_local_rank(it); at < job.sorted_count; at += FERRY_DETAIL_MY(threads)) {
        sorted[at] = job.sorted[at];
    }
    ferry_barrier(it);
    FERRY_DETAIL_KEEP_ROLLED
    for (; first < job.n; first += ferry_group_count(it, 0) * FERRY_DETAIL_MY(short_tile)) {
        if (job.upper) {
            FERRY_DETAIL_MY(search_copy)(job, sorted, first, true);
        } else {
            FERRY_DETAIL_MY(search_copy)(job, sorted, first, false);
        }
    }
}
FERRY_DETAIL_GROUP_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(short_groups),
                          FERRY_DETAIL_JOB);

/* Adds the step, if the values are enough to repay a copy for each group. */
FERRY_DETAIL_GENERATED bool FERRY_DETAIL_MY(add_short)(ferry_detail_builder *builder,
                                                       FERRY_DETAIL_JOB job) {
    size_t groups = (size_t)builder->compute_units * FERRY_DETAIL_SHORT_SEARCH_GROUPS_PER_UNIT;
    size_t bytes = job.sorted_count * sizeof *job.sorted;
    if (bytes > FERRY_DETAIL_SHORT_SEARCH_BYTES || __alignof__(FERRY_DETAIL_VALUE) > 16 ||
        job.n / groups < job.sorted_count + FERRY_DETAIL_MY(short_tile)) {
        return false;
    }
    FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(short_groups), job, groups, bytes);
    return true;
}
