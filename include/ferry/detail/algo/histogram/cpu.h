/* Part of ferry/algo/histogram.h: the path for a CPU. Finding the bins of a block is kept apart
 * from counting them, so that it vectorises. */

/* Each run of one bin goes straight to the result. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(count_runs)(ferry_detail_histogram_plan plan,
                                                     const uint32_t *bins, size_t length) {
    for (size_t start = 0, i = 1; i <= length; i++) {
        if (i == length || bins[i] != bins[start]) {
            if (bins[start] < plan.bins) {
                ferry_atomic_add(&plan.counts[bins[start]], i - start);
            }
            start = i;
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(count_part)(FERRY_DETAIL_JOB job, uint32_t *table,
                                                     size_t begin, size_t end) {
    enum { most_copies = FERRY_DETAIL_HISTOGRAM_CORE_COPIES };
    uint32_t bins[FERRY_DETAIL_HISTOGRAM_CORE_BLOCK], copies = job.plan.copies;
    size_t row = (size_t)job.plan.bins + 1;
    for (size_t at = begin; at < end; at += FERRY_DETAIL_HISTOGRAM_CORE_BLOCK) {
        size_t length = ferry_detail_min_size(FERRY_DETAIL_HISTOGRAM_CORE_BLOCK, end - at);
#if FERRY_DETAIL_FROM_ARRAY
        /* Otherwise memory would be idle while the block is counted. */
        ferry_detail_prefetch(job.source.in + at, length * sizeof *job.source.in);
#endif
        for (size_t i = 0; i < length; i++) {
            size_t bin = FERRY_DETAIL_MY(bin_at)(job.source, at + i);
#ifdef FERRY_DETAIL_BIN_IS_AT_MOST_BINS
            bins[i] = (uint32_t)bin;
#else
            /* Narrowed first, since SSE2 cannot compare wide integers. */
            uint32_t narrow = (uint32_t)bin | -(uint32_t)(bin >> 32 != 0);
            bins[i] = ferry_detail_min_u32(narrow, job.plan.bins);
#endif
        }
        if (copies == 0) {
            FERRY_DETAIL_MY(count_runs)(job.plan, bins, length);
            continue;
        }
        size_t i = 0;
        for (; copies == most_copies && i + most_copies <= length; i += most_copies) {
            for (size_t copy = 0; copy < most_copies; copy++) {
                table[copy * row + bins[i + copy]]++;
            }
        }
        for (; i < length; i++) {
            table[bins[i]]++;
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    ferry_detail_histogram_plan plan = job.plan;
    size_t n = ferry_detail_counted(plan.n, plan.count),
           span = ferry_detail_divide_up(n, plan.parts);
    size_t words = ferry_detail_histogram_table_words(plan);
    ferry_detail_check_counted(plan.n, plan.count, plan.count_error);
    uint32_t own[(ferry_detail_histogram_stack_bins + 1) * FERRY_DETAIL_HISTOGRAM_CORE_COPIES];
    for (size_t part = begin; part < end; part++) {
        uint32_t *table = plan.tables != 0 ? (uint32_t *)plan.tables + part * words : own;
        if (plan.copies > 0) {
            __builtin_memset(table, 0, ((size_t)plan.bins + 1) * plan.copies * sizeof *table);
        }
        FERRY_DETAIL_MY(count_part)(job, table, part * span,
                                    ferry_detail_min_size(n, (part + 1) * span));
        for (size_t bin = 0; plan.copies > 0 && bin < plan.bins; bin++) {
            uint64_t total = 0;
            for (size_t copy = 0; copy < plan.copies; copy++) {
                total += table[copy * (plan.bins + 1) + bin];
            }
            if (total > 0) {
                ferry_atomic_add(&plan.counts[bin], total);
            }
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);
