/* Part of instance.h: the kernel for the ranges that gpu_finish.h has left. One group sorts a range
 * by each digit that varies in it, moving it between the output and the scratch. */

enum {
    FERRY_DETAIL_MY(range_rows) = FERRY_DETAIL_MY(rows) < FERRY_DETAIL_RADIX_RANGE_ROWS
                                      ? FERRY_DETAIL_MY(rows)
                                      : FERRY_DETAIL_RADIX_RANGE_ROWS
};

/* The bits in which this item has seen neighbours differ, or 0 if the range is in order. */
FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_WORD FERRY_DETAIL_MY(changes_in)(
    ferry_item it, ferry_detail_radix_job job, ferry_detail_radix_range range) {
    FERRY_DETAIL_RADIX_DIGIT all = FERRY_DETAIL_MY(bits_of)(job, 0, 64);
    FERRY_DETAIL_RADIX_WORD changes = 0;
    bool descends = false;
    _Pragma("clang loop unroll_count(4) vectorize(disable)") for (size_t at = range.begin + 1 +
                                                                              ferry_local_rank(it);
                                                                  at < range.end;
                                                                  at += ferry_detail_radix) {
        FERRY_DETAIL_RADIX_WORD before = FERRY_DETAIL_MY(order_at)(job, all, at - 1);
        FERRY_DETAIL_RADIX_WORD order = FERRY_DETAIL_MY(order_at)(job, all, at);
        changes |= before ^ order;
        descends |= order < before;
    }
    return ferry_barrier_any(it, descends) ? changes : 0;
}

/* A range of several tiles takes two sweeps, of which the first only counts. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(move_range)(ferry_item it, ferry_detail_radix_job job,
                                                     ferry_detail_radix_move move,
                                                     ferry_detail_radix_range range) {
    FERRY_DETAIL_RADIX_DIGIT digit = FERRY_DETAIL_MY(digit_for)(job);
    FERRY_DETAIL_MY(tile)
    tile = FERRY_DETAIL_MY(tile_for)(it, job.rows, FERRY_DETAIL_MY(range_rows));
    uint32_t size = job.rows * ferry_detail_radix;
    bool is_long = range.end - range.begin > size;
    size_t before = 0; /* for item d: the keys that come before the next with the digit d */
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t sweep = is_long ? 0 : 1; sweep < 2; sweep++) {
        FERRY_DETAIL_RADIX_ROLLED
        for (size_t begin = range.begin; begin < range.end; begin += size) {
            uint32_t count = (uint32_t)ferry_detail_min_size(size, range.end - begin);
            FERRY_DETAIL_MY(hand) hand;
            FERRY_DETAIL_MY(load_keys)(&hand, tile, digit, move.from.keys, begin, count);
            uint32_t total = FERRY_DETAIL_MY(count)(it, tile, digit, &hand);
            if (sweep == 1) {
                uint32_t start = FERRY_DETAIL_MY(arrange)(it, tile, digit, &hand, total);
                FERRY_DETAIL_MY(load_values)(&hand, tile, move.from.values, begin, count);
                tile.tables->shifts[ferry_local_rank(it)] =
                    range.begin + (is_long ? before - start : 0);
                FERRY_DETAIL_MY(write_tile)(it, tile, digit, move, &hand, count);
                ferry_barrier(it);
            }
            before += total;
        }
        if (sweep == 0) {
            before = ferry_group_scan_exclusive(it, before, FERRY_SUM);
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_range)(ferry_item it, ferry_detail_radix_job job,
                                                     ferry_detail_radix_range range) {
    FERRY_DETAIL_RADIX_WORD changes = FERRY_DETAIL_MY(changes_in)(it, job, range) >> job.begin_bit;
    ferry_detail_radix_move move = {.from = job.even, .to = job.odd};
    FERRY_DETAIL_RADIX_ROLLED
    for (job.pass = 0; job.pass < ferry_detail_radix_digits(job); job.pass++) {
        if (ferry_barrier_any(it, changes % ferry_detail_radix != 0)) {
            FERRY_DETAIL_MY(move_range)(it, job, move, range);
            ferry_detail_radix_arrays emptied = move.from;
            move.from = move.to;
            move.to = emptied;
        }
        changes >>= ferry_detail_radix_bits;
    }
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t begin = range.begin; move.from.keys != job.even.keys && begin < range.end;
         begin += INT32_MAX) {
        FERRY_DETAIL_MY(copy_tile)(it, move, begin,
                                   (uint32_t)ferry_detail_min_size(INT32_MAX, range.end - begin));
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_ranges)(ferry_item it, ferry_detail_radix_job job) {
    FERRY_DETAIL_MY(skip_to_start)(&job);
    if (ferry_detail_counted(job.n, job.count) == 0) {
        return;
    }
    const ferry_detail_radix_runs *runs = (const ferry_detail_radix_runs *)job.runs;
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t index = ferry_group_id(it, 0); index < runs->range_count; index += job.parts) {
        FERRY_DETAIL_MY(sort_range)(it, job, ((const ferry_detail_radix_range *)(runs + 1))[index]);
    }
}
FERRY_DETAIL_BOUNDED_KERNEL(ferry_detail_radix,
                            FERRY_DETAIL_RADIX_RANGE_GROUPS(FERRY_DETAIL_MY(key_size),
                                                            FERRY_DETAIL_MY(value_size)),
                            FERRY_DETAIL_MY(sort_ranges), ferry_detail_radix_job);
