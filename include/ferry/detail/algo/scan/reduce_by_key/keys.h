/* Part of scan/keys.h: the work of a reduction by key that depends on the type of its keys. */
enum {
    FERRY_DETAIL_KEYED(rows_for_keys) =
        FERRY_DETAIL_ROWS_FOR(FERRY_DETAIL_MY(row_pack) * sizeof(FERRY_DETAIL_SCAN_KEY)),
    FERRY_DETAIL_KEYED(key_rows) = (int)FERRY_DETAIL_KEYED(rows_for_keys) < FERRY_DETAIL_MY(rows)
                                       ? (int)FERRY_DETAIL_KEYED(rows_for_keys)
                                       : FERRY_DETAIL_MY(rows)
};

typedef FERRY_DETAIL_SCAN_KEY FERRY_DETAIL_KEYED(row_keys)[FERRY_DETAIL_MY(row_pack)];

/* Absent keys are copies of the last, so that a user's comparison sees real ones, in order. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(load_rows)(ferry_item it, ferry_detail_scan_plan plan,
                                                       const ferry_detail_round *round,
                                                       uint32_t first_row,
                                                       FERRY_DETAIL_KEYED(row_keys) * keys) {
    enum { pack = FERRY_DETAIL_MY(row_pack) };
    uintptr_t start = plan.keys + round->first * sizeof(FERRY_DETAIL_SCAN_KEY);
    if (round->is_whole && plan.keys % ferry_detail_pack_alignment(sizeof *keys) == 0) {
        size_t stride = ferry_warp_width(it) * sizeof *keys;
        uintptr_t from = start + first_row * stride + ferry_lane(it) * sizeof *keys;
        FERRY_DETAIL_UNROLL
        for (uint32_t row = 0; row < FERRY_DETAIL_KEYED(key_rows); row++) {
            ferry_detail_move_pack(keys[row], (const void *)(from + row * stride), sizeof *keys,
                                   false);
        }
        return;
    }
    FERRY_DETAIL_UNROLL
    for (uint32_t row = 0; row < FERRY_DETAIL_KEYED(key_rows); row++) {
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < pack; k++) {
            uint32_t at = ferry_detail_pack_at(it, first_row + row, pack) + k;
            keys[row][k] = FERRY_DETAIL_AT(FERRY_DETAIL_SCAN_KEY, start,
                                           ferry_detail_min_u32(at, round->count - 1));
        }
    }
}

/* Marks the heads of a row. The last lane has the key `before` the row, and gets the row's last. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(mark_row)(ferry_item it, ferry_detail_round *round,
                                                      uint32_t row,
                                                      const FERRY_DETAIL_SCAN_KEY *keys,
                                                      FERRY_DETAIL_SCAN_KEY *before) {
    enum { pack = FERRY_DETAIL_MY(row_pack) };
    uint32_t last_lane = ferry_warp_width(it) - 1;
    FERRY_DETAIL_SCAN_KEY earlier = ferry_lane(it) == last_lane ? *before : keys[pack - 1];
    earlier = ferry_warp_shuffle(it, earlier, (ferry_lane(it) - 1) & last_lane);
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < pack; k++) {
        round->heads |= (uint32_t)!FERRY_DETAIL_SAME_KEY(earlier, keys[k]) << (row * pack + k);
        earlier = keys[k];
    }
    *before = earlier;
}

/* Finds a round's heads, and puts their keys in the warp's `list`. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(list_keys)(ferry_item it, ferry_detail_scan_plan plan,
                                                       ferry_detail_round *round, void *list) {
    enum { pack = FERRY_DETAIL_MY(row_pack), rows = FERRY_DETAIL_KEYED(key_rows) };
    FERRY_DETAIL_SCAN_KEY before =
        FERRY_DETAIL_AT(FERRY_DETAIL_SCAN_KEY, plan.keys, round->first - (round->first > 0));
    round->heads = round->first == 0 && ferry_lane(it) == 0;
    FERRY_DETAIL_UNROLL
    for (uint32_t first_row = 0; first_row < FERRY_DETAIL_MY(rows); first_row += rows) {
        FERRY_DETAIL_KEYED(row_keys) keys[rows];
        FERRY_DETAIL_KEYED(load_rows)(it, plan, round, first_row, keys);
        FERRY_DETAIL_UNROLL
        for (uint32_t row = 0; row < rows; row++) {
            FERRY_DETAIL_KEYED(mark_row)(it, round, first_row + row, keys[row], &before);
        }
        round->heads &= round->present;
        ferry_detail_rank_heads(it, round, first_row, rows, pack);
        uint32_t listed = round->runs <= ferry_warp_width(it) * plan.key_entries ? round->heads : 0;
        FERRY_DETAIL_UNROLL
        for (uint32_t row = 0; row < rows; row++) {
            FERRY_DETAIL_SCAN_KEY *to =
                (FERRY_DETAIL_SCAN_KEY *)list + round->entry[first_row + row];
            FERRY_DETAIL_UNROLL
            for (uint32_t k = 0; k < pack; k++) {
                if (listed >> ((first_row + row) * pack + k) & 1) {
                    *to++ = keys[row][k];
                }
            }
        }
    }
}

/* Notes which of `count` elements from `first` on are heads, and returns how many. `first` is not
 * 0. Their keys go to `list`, and it may write one more. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_KEYED(list_on_core)(ferry_detail_scan_plan plan,
                                                              size_t first, uint32_t count,
                                                              uint8_t *__restrict is_head,
                                                              void *list) {
    const FERRY_DETAIL_SCAN_KEY *keys = (const FERRY_DETAIL_SCAN_KEY *)plan.keys + first;
    const FERRY_DETAIL_SCAN_KEY *earlier = keys - 1;
    ferry_detail_prefetch(keys, count * sizeof *keys);
    uint8_t any = 0;
    for (uint32_t k = 0; k < count; k++) {
        is_head[k] = !FERRY_DETAIL_SAME_KEY(earlier[k], keys[k]);
        any |= is_head[k];
    }
    size_t heads = 0;
    for (uint32_t k = 0; any && k < count; k++) {
        ((FERRY_DETAIL_SCAN_KEY *)list)[heads] = keys[k];
        heads += is_head[k];
    }
    return (uint32_t)heads;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(write_keys)(ferry_detail_scan_team team, uintptr_t to,
                                                        const void *list, uint32_t count) {
    for (uint32_t j = team.rank; j < count; j += team.size) {
        FERRY_DETAIL_AT(FERRY_DETAIL_SCAN_KEY, to, j) = ((const FERRY_DETAIL_SCAN_KEY *)list)[j];
    }
}
