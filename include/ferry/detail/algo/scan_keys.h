/* Part of a template: finds the heads among keys of one type.
 *
 * It needs FERRY_DETAIL_KEY, FERRY_DETAIL_SAME_KEY(plan, a, b), and FERRY_DETAIL_KEYED(part), which
 * names its functions. It undefines them.
 */
enum {
    FERRY_DETAIL_KEYED(key_pack) =
        sizeof(FERRY_DETAIL_KEY) <= 2 ? 4 : FERRY_DETAIL_PER_PACK(sizeof(FERRY_DETAIL_KEY)),
    FERRY_DETAIL_KEYED(key_loads) =
        FERRY_DETAIL_ON_GPU && sizeof(FERRY_DETAIL_KEY) <= 16 ? FERRY_DETAIL_SCAN_KEY_LOADS : 1
};

/* Packs of keys from `at` on, `stride` apart. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(mark_packs)(ferry_detail_scan_plan ferry_plan,
                                                        size_t first, uint32_t at, uint32_t stride,
                                                        uint32_t *heads) {
    enum { pack = FERRY_DETAIL_KEYED(key_pack), loads = FERRY_DETAIL_KEYED(key_loads) };
    FERRY_DETAIL_KEY ferry_keys[loads][1 + pack];
    FERRY_DETAIL_UNROLL
    for (uint32_t load = 0; load < loads; load++) {
        size_t index = first + at + (size_t)load * stride;
        ferry_detail_move_pack(&ferry_keys[load][1],
                               (const FERRY_DETAIL_KEY *)ferry_plan.keys + index,
                               pack * sizeof(FERRY_DETAIL_KEY), false);
        ferry_keys[load][0] = FERRY_DETAIL_AT(FERRY_DETAIL_KEY, ferry_plan.keys,
                                              load == 0 && index == 0 ? 0 : index - 1);
    }
    FERRY_DETAIL_UNROLL
    for (uint32_t load = 0; load < loads; load++) {
        uint32_t bits = 0;
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < pack; k++) {
            bool same =
                FERRY_DETAIL_SAME_KEY(ferry_plan, ferry_keys[load][k], ferry_keys[load][k + 1]);
            bits |= (uint32_t)!same << k;
        }
        ferry_detail_mark_heads(heads, at + load * stride, bits);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(mark_keys)(ferry_detail_scan_team team,
                                                       ferry_detail_scan_plan ferry_plan,
                                                       ferry_detail_scan_tile tile,
                                                       uint32_t *heads) {
    enum { pack = FERRY_DETAIL_KEYED(key_pack), loads = FERRY_DETAIL_KEYED(key_loads) };
    uint32_t done = 0, round = team.size * pack * loads;
    if ((ferry_plan.keys + tile.first * sizeof(FERRY_DETAIL_KEY)) %
            ferry_detail_pack_alignment(pack * sizeof(FERRY_DETAIL_KEY)) ==
        0) {
        FERRY_DETAIL_KEEP_ROLLED
        for (; done + round <= tile.count; done += round) {
            FERRY_DETAIL_KEYED(mark_packs)(ferry_plan, tile.first, done + team.rank * pack,
                                           team.size * pack, heads);
        }
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t at = done + team.rank; at < tile.count; at += team.size) {
        size_t index = tile.first + at;
        FERRY_DETAIL_KEY ferry_earlier =
            FERRY_DETAIL_AT(FERRY_DETAIL_KEY, ferry_plan.keys, index - (index > 0));
        FERRY_DETAIL_KEY ferry_later = FERRY_DETAIL_AT(FERRY_DETAIL_KEY, ferry_plan.keys, index);
        ferry_detail_mark_heads(heads, at,
                                !FERRY_DETAIL_SAME_KEY(ferry_plan, ferry_earlier, ferry_later));
    }
}

/* All the loads come first, so that they overlap. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(copy_keys)(ferry_detail_scan_plan plan, size_t first,
                                                       ferry_detail_found_heads found) {
    FERRY_DETAIL_KEY keys[ferry_detail_heads_at_once];
    FERRY_DETAIL_ZERO(keys);
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < ferry_detail_heads_at_once; k++) {
        if (k < found.count) {
            keys[k] = FERRY_DETAIL_AT(FERRY_DETAIL_KEY, plan.keys, first + found.at[k]);
        }
    }
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < ferry_detail_heads_at_once; k++) {
        if (k < found.count) {
            FERRY_DETAIL_AT(FERRY_DETAIL_KEY, plan.keys_out, found.run + (size_t)k * found.stride) =
                keys[k];
        }
    }
}

#undef FERRY_DETAIL_KEY
#undef FERRY_DETAIL_SAME_KEY
#undef FERRY_DETAIL_KEYED
