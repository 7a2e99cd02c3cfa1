/* Part of instance.h: a list of runs, which waits for the look-back to learn where it goes.
 *
 * A head's entry has its own key, and the total of the run that it ends. */
typedef struct {
    FERRY_DETAIL_VALUE *totals;
    void *keys;
} FERRY_DETAIL_MY(list);

/* What a run starts with, if `element` is its head. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(open_run)(FERRY_DETAIL_JOB job,
                                                                 FERRY_DETAIL_VALUE element) {
    return job.plan.has_initial ? FERRY_DETAIL_MY(apply)(job.plan.operation, job.initial, element)
                                : element;
}

/* No entry goes beyond its head's index. So the outputs may be the inputs, once all up to there has
 * been read. These write `count` entries, from run `first` on. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_totals)(ferry_detail_scan_team team,
                                                       FERRY_DETAIL_JOB job,
                                                       FERRY_DETAIL_MY(list) list, size_t first,
                                                       uint32_t count) {
    for (uint32_t j = team.rank + (first == 0); j < count; j += team.size) {
        FERRY_DETAIL_VALUE total = list.totals[j];
        FERRY_DETAIL_MY(write)(job, first + j - 1, total);
    }
}

/* Their heads lie before index `end`. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_firsts)(ferry_detail_scan_team team,
                                                       ferry_detail_scan_plan plan,
                                                       FERRY_DETAIL_MY(list) list, size_t first,
                                                       uint32_t count, size_t end) {
    /* Otherwise they are where they belong, and the next tile may be reading the last. */
    if (plan.keys_out != plan.keys || first + count != end) {
        FERRY_DETAIL_FOR_KEY_SIZE(plan, write_keys, team, plan.keys_out + first * plan.key_bytes,
                                  list.keys, count);
    }
}

/* No head ends the last run. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_last_run)(FERRY_DETAIL_JOB job,
                                                         FERRY_DETAIL_CARRY all) {
    FERRY_DETAIL_MY(write)(job, all.heads - 1, all.value);
    *(size_t *)job.plan.runs = all.heads;
}

/* Returns the number of elements. One group or thread `checks` it, and reports an empty input. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(count_keys)(ferry_detail_scan_plan *plan, bool checks) {
    size_t n = FERRY_DETAIL_MY(take_count)(plan, checks);
    if (n == 0 && checks) {
        *(size_t *)plan->runs = 0;
    }
    return n;
}
