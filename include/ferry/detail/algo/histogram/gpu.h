/* Part of ferry/algo/histogram.h: the path for a GPU. */

enum {
    FERRY_DETAIL_MY(threads) = FERRY_DETAIL_HISTOGRAM_THREADS,
    FERRY_DETAIL_MY(pack) =
        FERRY_DETAIL_FROM_ARRAY ? FERRY_DETAIL_PER_PACK(sizeof(FERRY_DETAIL_INPUT)) : 1,
    /* Narrow elements are bound by counting, and more loads would only lengthen the code. */
    FERRY_DETAIL_MY(loads) =
        FERRY_DETAIL_MY(pack) > 4
            ? 16 / FERRY_DETAIL_MY(pack)
            : FERRY_DETAIL_LOADS_FOR(sizeof(FERRY_DETAIL_INPUT), FERRY_DETAIL_HISTOGRAM_LOADS)
};

/* `mine` is the thread's own copy of the first counter. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(tally)(ferry_detail_histogram_plan plan, uint32_t *mine,
                                                size_t bin) {
    if (bin < plan.bins) {
        uint32_t at = (uint32_t)bin * plan.copies;
        ferry_atomic_add(&mine[at], 1);
    }
}

#if FERRY_DETAIL_FROM_ARRAY
/* Counts `packs` aligned packs, which start at element `head`. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(tally_packs)(ferry_item it, FERRY_DETAIL_JOB job,
                                                      uint32_t *mine, size_t head, size_t packs) {
    size_t stride = (size_t)job.plan.parts * FERRY_DETAIL_MY(threads);
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t at = ferry_global_id(it, 0); at < packs; at += stride * FERRY_DETAIL_MY(loads)) {
        FERRY_DETAIL_INPUT inputs[FERRY_DETAIL_MY(loads)][FERRY_DETAIL_MY(pack)];
        FERRY_DETAIL_UNROLL
        for (size_t load = 0; load < FERRY_DETAIL_MY(loads); load++) {
            /* A load beyond the end repeats the first, so that none waits behind a branch. */
            size_t pack = at + load * stride < packs ? at + load * stride : at;
            ferry_detail_move_pack(inputs[load],
                                   job.source.in + head + pack * FERRY_DETAIL_MY(pack),
                                   sizeof inputs[load], false);
        }
        FERRY_DETAIL_UNROLL
        for (size_t load = 0; load < FERRY_DETAIL_MY(loads); load++) {
            if (at + load * stride < packs) {
                FERRY_DETAIL_UNROLL
                for (size_t k = 0; k < FERRY_DETAIL_MY(pack); k++) {
                    size_t index = head + (at + load * stride) * FERRY_DETAIL_MY(pack) + k;
                    FERRY_DETAIL_VALUE element =
                        FERRY_DETAIL_MY(lift)(job.source, inputs[load][k], index);
                    FERRY_DETAIL_MY(tally)(job.plan, mine,
                                           FERRY_DETAIL_MY(bin_of)(job.source, element));
                }
            }
        }
    }
}
#endif

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(count_in_table)(ferry_item it, FERRY_DETAIL_JOB job,
                                                         size_t n) {
    uint32_t *mine = ferry_detail_open_table(it, job.plan);
    size_t head = 0, packed = 0;
#if FERRY_DETAIL_FROM_ARRAY
    size_t size = sizeof(FERRY_DETAIL_INPUT);
    size_t gap =
        -(uintptr_t)job.source.in % ferry_detail_pack_alignment(size * FERRY_DETAIL_MY(pack));
    if (gap % size == 0 && gap / size < n) {
        head = gap / size;
        packed = (n - head) / FERRY_DETAIL_MY(pack) * FERRY_DETAIL_MY(pack);
        FERRY_DETAIL_MY(tally_packs)(it, job, mine, head, packed / FERRY_DETAIL_MY(pack));
    }
#endif
    size_t stride = (size_t)job.plan.parts * FERRY_DETAIL_MY(threads);
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t at = ferry_global_id(it, 0); at < n - packed; at += stride) {
        FERRY_DETAIL_MY(tally)(job.plan, mine,
                               FERRY_DETAIL_MY(bin_at)(job.source, at < head ? at : at + packed));
    }
    ferry_detail_close_table(it, job.plan);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(count_in_slots)(ferry_item it, FERRY_DETAIL_JOB job,
                                                         size_t n) {
    size_t stride = (size_t)job.plan.parts * FERRY_DETAIL_MY(threads);
    uint32_t bin = job.plan.bins, run = 0;
    ferry_detail_clear_shared_words(it, 2 * ferry_detail_histogram_slots);
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t at = ferry_global_id(it, 0); at < n; at += stride) {
        uint32_t next =
            (uint32_t)ferry_detail_min_size(FERRY_DETAIL_MY(bin_at)(job.source, at), job.plan.bins);
        if (next != bin) {
            ferry_detail_add_through_slot(it, job.plan, bin, run);
            bin = next;
            run = 0;
        }
        run++;
    }
    ferry_detail_add_through_slot(it, job.plan, bin, run);
    ferry_detail_close_slots(it, job.plan);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    size_t n = ferry_detail_counted(job.plan.n, job.plan.count);
    if (ferry_global_id(it, 0) == 0) {
        ferry_detail_check_counted(job.plan.n, job.plan.count, job.plan.count_error);
    }
    if (job.plan.copies > 0) {
        FERRY_DETAIL_MY(count_in_table)(it, job, n);
    } else {
        FERRY_DETAIL_MY(count_in_slots)(it, job, n);
    }
}
FERRY_DETAIL_RESIDENT_KERNEL(FERRY_DETAIL_MY(threads), ferry_detail_max_group_size,
                             FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);
