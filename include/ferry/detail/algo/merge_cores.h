/* Part of the templates that merge: a pass on a CPU, where a thread merges whole pieces. */

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(copy_value)(FERRY_DETAIL_JOB job, char *to, size_t place,
                                                     const char *from, size_t index) {
    enum { narrow = sizeof(FERRY_DETAIL_VALUE), wide = 2 * narrow };
    if (FERRY_DETAIL_MY(value_size)(job) == narrow) {
        __builtin_memcpy(to + place * narrow, from + index * narrow, narrow);
    } else if (FERRY_DETAIL_MY(value_size)(job) == wide) {
        __builtin_memcpy(to + place * wide, from + index * wide, wide);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(copy_pairs)(FERRY_DETAIL_JOB job, ferry_detail_pairs to,
                                                     ferry_detail_pairs from, size_t count) {
    if (count > 0) {
        __builtin_memmove(to.keys, from.keys, count * sizeof(FERRY_DETAIL_KEY));
        __builtin_memmove(to.values, from.values, count * FERRY_DETAIL_MY(value_size)(job));
    }
}

/* The earlier run wins a tie. No branch depends on a comparison, which could not be predicted. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(merge_runs)(FERRY_DETAIL_JOB job, ferry_detail_pairs to,
                                                     ferry_detail_pairs left, size_t left_count,
                                                     ferry_detail_pairs right, size_t right_count) {
    size_t i = 0, j = 0, merged = 0;
    for (; i < left_count && j < right_count; merged++) {
        FERRY_DETAIL_KEY left_key = FERRY_DETAIL_MY(load_key)(job, left.keys, i);
        FERRY_DETAIL_KEY right_key = FERRY_DETAIL_MY(load_key)(job, right.keys, j);
        bool from_right = FERRY_DETAIL_MY(less)(job, right_key, left_key);
        size_t index = __builtin_unpredictable(from_right) ? j : i;
        const char *keys = __builtin_unpredictable(from_right) ? right.keys : left.keys;
        const char *values = __builtin_unpredictable(from_right) ? right.values : left.values;
        __builtin_memcpy(to.keys + merged * sizeof left_key, keys + index * sizeof left_key,
                         sizeof left_key);
        FERRY_DETAIL_MY(copy_value)(job, to.values, merged, values, index);
        j += from_right;
        i += !from_right;
    }
    FERRY_DETAIL_MY(copy_pairs)(job, FERRY_DETAIL_MY(skip)(job, to, merged),
                                i < left_count ? FERRY_DETAIL_MY(skip)(job, left, i)
                                               : FERRY_DETAIL_MY(skip)(job, right, j),
                                left_count + right_count - merged);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(merge_on_cores)(size_t begin, size_t end,
                                                         FERRY_DETAIL_JOB job) {
    if (ferry_detail_pass_is_idle(job.plan, FERRY_DETAIL_MERGE_KIND)) {
        return;
    }
    size_t pieces = ferry_detail_piece_count(job.plan, FERRY_DETAIL_MERGE_KIND);
    for (size_t tile = begin; tile < end; tile++) {
        for (size_t index = tile; index < pieces; index += job.plan.tiles) {
            ferry_detail_piece piece =
                ferry_detail_piece_at(job.plan, FERRY_DETAIL_MERGE_KIND, index);
            if (piece.count == 0) {
                continue;
            }
            size_t left = FERRY_DETAIL_MY(search_path)(job, piece, piece.first);
            size_t left_count = ferry_detail_beyond(
                FERRY_DETAIL_MY(search_path)(job, piece, piece.first + piece.count), left,
                piece.count);
            FERRY_DETAIL_MY(merge_runs)(
                job, FERRY_DETAIL_MY(array)(job, piece.to_spare, piece.first),
                FERRY_DETAIL_MY(left_run)(job, piece, left), left_count,
                FERRY_DETAIL_MY(right_run)(job, piece, piece.middle + (piece.first - left)),
                piece.count - left_count);
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(merge_on_cores), FERRY_DETAIL_JOB);
