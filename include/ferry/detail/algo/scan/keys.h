/* Part of a template: the work on a tile's keys that depends on their type.
 *
 * It needs FERRY_DETAIL_SCAN_KEY, FERRY_DETAIL_SAME_KEY(a, b), and FERRY_DETAIL_KEYED(part), which
 * names its functions. It undefines the first and the last. */
enum {
    FERRY_DETAIL_KEYED(key_pack) = sizeof(FERRY_DETAIL_SCAN_KEY) <= 2
                                       ? 4
                                       : FERRY_DETAIL_PER_PACK(sizeof(FERRY_DETAIL_SCAN_KEY)),
    FERRY_DETAIL_KEYED(key_packs) = (FERRY_DETAIL_MY(share) - 1) / FERRY_DETAIL_KEYED(key_pack) + 1,
    /* A share's packs are loaded in rounds of equal length. */
    FERRY_DETAIL_KEYED(key_rounds) =
        (FERRY_DETAIL_KEYED(key_packs) - 1) / FERRY_DETAIL_SCAN_KEY_LOADS + 1,
    FERRY_DETAIL_KEYED(key_loads) =
        !FERRY_DETAIL_ON_GPU || sizeof(FERRY_DETAIL_SCAN_KEY) > 16
            ? 1
            : (FERRY_DETAIL_KEYED(key_packs) - 1) / FERRY_DETAIL_KEYED(key_rounds) + 1
};

/* `loads` packs of keys from `at` on, `stride` apart. Several must lie whole words of heads
 * apart. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(mark_packs)(ferry_detail_scan_plan ferry_plan,
                                                        size_t first, uint32_t at, uint32_t stride,
                                                        uint32_t loads, uint32_t *heads) {
    enum { pack = FERRY_DETAIL_KEYED(key_pack) };
    FERRY_DETAIL_SCAN_KEY ferry_keys[FERRY_DETAIL_KEYED(key_loads)][1 + pack];
    const FERRY_DETAIL_SCAN_KEY *keys = (const FERRY_DETAIL_SCAN_KEY *)ferry_plan.keys + first + at;
    FERRY_DETAIL_UNROLL
    for (uint32_t load = 0; load < loads; load++) {
        const FERRY_DETAIL_SCAN_KEY *from = keys + (size_t)load * stride;
        ferry_detail_move_pack(&ferry_keys[load][1], from, pack * sizeof *from, false);
        ferry_keys[load][0] = FERRY_DETAIL_AT(FERRY_DETAIL_SCAN_KEY, (uintptr_t)from, -1);
    }
    FERRY_DETAIL_UNROLL
    for (uint32_t load = 0; load < loads; load++) {
        uint32_t bits = 0;
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < pack; k++) {
            bool same = FERRY_DETAIL_SAME_KEY(ferry_keys[load][k], ferry_keys[load][k + 1]);
            bits |= (uint32_t)!same << k;
        }
        ferry_detail_mark_heads(heads + at / 32 + (size_t)load * (stride / 32), at % 32, bits);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(mark_singles)(ferry_detail_scan_team team,
                                                          ferry_detail_scan_plan ferry_plan,
                                                          size_t first, uint32_t begin,
                                                          uint32_t end, uint32_t *heads) {
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t at = begin + team.rank; at < end; at += team.size) {
        size_t index = first + at;
        FERRY_DETAIL_SCAN_KEY ferry_earlier =
            FERRY_DETAIL_AT(FERRY_DETAIL_SCAN_KEY, ferry_plan.keys, index - (index > 0));
        FERRY_DETAIL_SCAN_KEY ferry_later =
            FERRY_DETAIL_AT(FERRY_DETAIL_SCAN_KEY, ferry_plan.keys, index);
        ferry_detail_mark_heads(heads, at, !FERRY_DETAIL_SAME_KEY(ferry_earlier, ferry_later));
    }
}

/* Marks the heads among positions [begin, end) of the tile at `first`. `begin` starts a pack. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_KEYED(mark_keys)(ferry_detail_scan_team team,
                                                       ferry_detail_scan_plan plan, size_t first,
                                                       uint32_t begin, uint32_t end,
                                                       uint32_t *heads) {
    enum { pack = FERRY_DETAIL_KEYED(key_pack), loads = FERRY_DETAIL_KEYED(key_loads) };
    if (first + begin == 0) {
        /* No key precedes the first pack. */
        begin = ferry_detail_min_u32(pack, end);
        FERRY_DETAIL_KEYED(mark_singles)(team, plan, 0, 0, begin, heads);
    }
    size_t alignment = ferry_detail_pack_alignment(pack * sizeof(FERRY_DETAIL_SCAN_KEY));
    bool is_aligned = (plan.keys + first * sizeof(FERRY_DETAIL_SCAN_KEY)) % alignment == 0;
    uint32_t rest = is_aligned && begin < end ? end - end % pack : begin;
    uint32_t at = begin + team.rank * pack, stride = team.size * pack;
    FERRY_DETAIL_KEEP_ROLLED
    while (at + (loads - 1) * stride < rest) {
        FERRY_DETAIL_KEYED(mark_packs)(plan, first, at, stride, loads, heads);
        at += loads * stride;
        /* To mark a pack twice does no harm, and is quicker than a short round. */
        if (loads > 1 && at < rest && at + (loads - 1) * stride >= rest) {
            at -= (loads - 1 - (rest - 1 - at) / stride) * stride;
        }
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (; loads > 1 && at < rest; at += stride) {
        FERRY_DETAIL_KEYED(mark_packs)(plan, first, at, stride, 1, heads);
    }
    FERRY_DETAIL_KEYED(mark_singles)(team, plan, first, rest, end, heads);
}

#include <ferry/detail/algo/scan/reduce_by_key/keys.h>

#undef FERRY_DETAIL_SCAN_KEY
#undef FERRY_DETAIL_KEYED
