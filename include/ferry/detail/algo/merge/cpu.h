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

/* Moves the earlier of `left[i]` and `right[j]`, or the later if `at_back`, to its place in the
 * output, and returns whether that was the right one. The left one is earlier in a tie. No branch
 * depends on the comparison, which could not be predicted. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(move_one)(FERRY_DETAIL_JOB job, ferry_detail_pairs to,
                                                   ferry_detail_pairs left, size_t i,
                                                   ferry_detail_pairs right, size_t j,
                                                   bool at_back) {
    size_t size = sizeof(FERRY_DETAIL_KEY), place = i + j + at_back;
    bool from_right =
        at_back != FERRY_DETAIL_MY(less)(job, FERRY_DETAIL_MY(load_key)(job, right.keys, j),
                                         FERRY_DETAIL_MY(load_key)(job, left.keys, i));
    size_t index = __builtin_unpredictable(from_right) ? j : i;
    const char *keys = __builtin_unpredictable(from_right) ? right.keys : left.keys;
    const char *values = __builtin_unpredictable(from_right) ? right.values : left.values;
    __builtin_memcpy(to.keys + place * size, keys + index * size, size);
    FERRY_DETAIL_MY(copy_value)(job, to.values, place, values, index);
    return from_right;
}

/* Each step waits for the one before, so both ends are merged at once, until they could meet. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(merge_runs)(FERRY_DETAIL_JOB job, ferry_detail_pairs to,
                                                     ferry_detail_pairs left, size_t left_end,
                                                     ferry_detail_pairs right, size_t right_end) {
    size_t i = 0, j = 0;
    while (left_end - i >= 2 && right_end - j >= 2) {
        bool front = FERRY_DETAIL_MY(move_one)(job, to, left, i, right, j, false);
        bool back =
            FERRY_DETAIL_MY(move_one)(job, to, left, left_end - 1, right, right_end - 1, true);
        i += !front;
        j += front;
        left_end -= !back;
        right_end -= back;
    }
    while (i < left_end && j < right_end) {
        bool front = FERRY_DETAIL_MY(move_one)(job, to, left, i, right, j, false);
        i += !front;
        j += front;
    }
    FERRY_DETAIL_MY(copy_pairs)(job, FERRY_DETAIL_MY(skip)(job, to, i + j),
                                i < left_end ? FERRY_DETAIL_MY(skip)(job, left, i)
                                             : FERRY_DETAIL_MY(skip)(job, right, j),
                                left_end - i + right_end - j);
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
            size_t left = FERRY_DETAIL_MY(search_path)(job, piece, piece.first, 1);
            size_t left_count = ferry_detail_beyond(
                FERRY_DETAIL_MY(search_path)(job, piece, piece.first + piece.count, 1), left,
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
