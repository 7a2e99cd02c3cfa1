/* Part of the templates that sort by merging: a CPU's thread sorts whole tiles. */

/* `to` may be `from`. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(insert_run)(FERRY_DETAIL_JOB job, ferry_detail_pairs to,
                                                     ferry_detail_pairs from, size_t begin,
                                                     size_t end) {
    for (size_t i = begin; i < end; i++) {
        FERRY_DETAIL_KEY key = FERRY_DETAIL_MY(load_key)(job, from.keys, i);
        char value[2 * sizeof(FERRY_DETAIL_VALUE)];
        FERRY_DETAIL_MY(copy_value)(job, value, 0, from.values, i);
        size_t place = i;
        for (; place > begin; place--) {
            FERRY_DETAIL_KEY earlier = FERRY_DETAIL_MY(load_key)(job, to.keys, place - 1);
            if (!FERRY_DETAIL_MY(less)(job, key, earlier)) {
                break;
            }
            FERRY_DETAIL_MY(store_key)(job, to.keys, place, earlier);
            FERRY_DETAIL_MY(copy_value)(job, to.values, place, to.values, place - 1);
        }
        FERRY_DETAIL_MY(store_key)(job, to.keys, place, key);
        FERRY_DETAIL_MY(copy_value)(job, to.values, place, value, 0);
    }
}

/* Sorts a part of the input into `out` or the spare array, and uses that part of both. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_part)(FERRY_DETAIL_JOB job, size_t start,
                                                    size_t count, bool to_spare) {
    size_t run = FERRY_DETAIL_MERGE_CPU_RUN;
    bool in_spare = to_spare != ferry_detail_passes_for(ferry_detail_divide_up(count, run)) % 2;
    for (size_t at = 0; at < count; at += run) {
        FERRY_DETAIL_MY(insert_run)(job, FERRY_DETAIL_MY(array)(job, in_spare, start),
                                    FERRY_DETAIL_MY(skip)(job, job.plan.a, start), at,
                                    ferry_detail_min_size(at + run, count));
    }
    for (; run < count; run *= 2, in_spare = !in_spare) {
        for (size_t at = 0; at < count; at += 2 * run) {
            size_t middle = ferry_detail_min_size(at + run, count);
            FERRY_DETAIL_MY(merge_runs)(job, FERRY_DETAIL_MY(array)(job, !in_spare, start + at),
                                        FERRY_DETAIL_MY(array)(job, in_spare, start + at),
                                        middle - at,
                                        FERRY_DETAIL_MY(array)(job, in_spare, start + middle),
                                        ferry_detail_min_size(run, count - middle));
        }
    }
}

/* The end of the part of a segment that begins at `at`. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(part_end)(FERRY_DETAIL_JOB job,
                                                       ferry_detail_sort_tile tile, uint32_t at) {
    if (FERRY_DETAIL_MY(segmented)) {
        for (at++; at < tile.sorted_end; at += 32) {
            uint32_t heads = ferry_detail_heads_from(job.plan.heads, tile.start + at);
            if (heads != 0) {
                return ferry_detail_min_u32(at + (uint32_t)__builtin_ctz(heads), tile.sorted_end);
            }
        }
    }
    return tile.sorted_end;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_on_cores)(size_t begin, size_t end,
                                                        FERRY_DETAIL_JOB job) {
    ferry_detail_check_counted(job.plan.n, job.plan.count, job.plan.count_error);
    for (size_t index = begin; index < end; index++) {
        ferry_detail_sort_tile tile = FERRY_DETAIL_MY(tile_at)(job, index, job.plan.stride);
        for (uint32_t at = 0, next = 0; at < tile.count; at = next) {
            size_t start = tile.start + at;
            if (at >= tile.sorted_begin && at < tile.sorted_end) {
                next = FERRY_DETAIL_MY(part_end)(job, tile, at);
                FERRY_DETAIL_MY(sort_part)(job, start, next - at,
                                           at < tile.out_begin || at >= tile.out_end);
            } else {
                next = at < tile.sorted_begin ? tile.sorted_begin : tile.count;
                FERRY_DETAIL_MY(copy_pairs)(job, FERRY_DETAIL_MY(array)(job, false, start),
                                            FERRY_DETAIL_MY(skip)(job, job.plan.a, start),
                                            next - at);
            }
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(sort_on_cores), FERRY_DETAIL_JOB);
