/* Part of instance.h: how a group writes its tile to the output. */

/* The keys that a group writes between two tests. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(band)(ferry_item it) {
    return FERRY_DETAIL_MY(chunk) * ferry_local_volume(it);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(read_chunk)(ferry_item it, FERRY_DETAIL_RADIX_WORD *keys,
                                                     FERRY_DETAIL_MY(tile) tile, uint32_t first) {
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
        keys[k] = tile.keys[first + k * ferry_local_volume(it)];
    }
}

/* The teams' words have done their work, so they keep the keys' digits for write_values(). */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_keys)(ferry_item it, FERRY_DETAIL_MY(tile) tile,
                                                     FERRY_DETAIL_RADIX_DIGIT digit,
                                                     ferry_detail_radix_move move, uint32_t count) {
    uint32_t *kept = tile.tables->words + ferry_local_rank(it);
    FERRY_DETAIL_RADIX_WORD next[FERRY_DETAIL_MY(chunk)];
    FERRY_DETAIL_MY(read_chunk)(it, next, tile, ferry_local_rank(it));
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t first = ferry_local_rank(it); first < count;
         first += FERRY_DETAIL_MY(band)(it), kept += ferry_local_volume(it)) {
        FERRY_DETAIL_RADIX_WORD keys[FERRY_DETAIL_MY(chunk)], digits[FERRY_DETAIL_MY(chunk)];
        size_t shifts[FERRY_DETAIL_MY(chunk)];
        FERRY_DETAIL_MY(of_chunk)(digits, digit, next);
        uint32_t packed = 0;
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
            keys[k] = next[k];
            shifts[k] = tile.tables->shifts[digits[k]] + first;
            packed |= (uint32_t)digits[k] << k * ferry_detail_radix_bits;
        }
        if (first + FERRY_DETAIL_MY(band)(it) < count) {
            FERRY_DETAIL_MY(read_chunk)(it, next, tile, first + FERRY_DETAIL_MY(band)(it));
        }
        if (FERRY_DETAIL_MY(value_size) != 0) {
            *kept = packed;
        }
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
            uint32_t further = k * ferry_local_volume(it);
            if (first + further < count) {
                FERRY_DETAIL_MY(put_key)(move, shifts[k] + further, keys[k]);
            }
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(scatter_values)(ferry_item it, FERRY_DETAIL_MY(tile) tile,
                                                         ferry_detail_radix_move move,
                                                         uint32_t count) {
    const uint32_t *kept = tile.tables->words + ferry_local_rank(it);
    uint32_t packed = *kept;
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t first = ferry_local_rank(it); first < count; first += FERRY_DETAIL_MY(band)(it)) {
        FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(chunk)];
        size_t shifts[FERRY_DETAIL_MY(chunk)];
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
            uint32_t digit = (packed >> k * ferry_detail_radix_bits) % ferry_detail_radix;
            values[k] = tile.values[first + k * ferry_local_volume(it)];
            shifts[k] = tile.tables->shifts[digit] + first;
        }
        kept += ferry_local_volume(it);
        packed = first + FERRY_DETAIL_MY(band)(it) < count ? *kept : 0;
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
            uint32_t further = k * ferry_local_volume(it);
            if (first + further < count) {
                FERRY_DETAIL_MY(put_value)(move, shifts[k] + further, values[k]);
            }
        }
    }
}

/* On a GPU, each width of output is worth a loop of its own. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_values)(ferry_item it, FERRY_DETAIL_MY(tile) tile,
                                                       ferry_detail_radix_move move,
                                                       uint32_t count) {
    if (FERRY_DETAIL_ON_GPU && FERRY_DETAIL_MY(value_size) == sizeof(uint32_t) && !move.widens) {
        ferry_detail_radix_move plain = move;
        plain.widens = false;
        FERRY_DETAIL_MY(scatter_values)(it, tile, plain, count);
        return;
    }
    FERRY_DETAIL_MY(scatter_values)(it, tile, move, count);
}

/* Follows arrange(), and the setting of the shifts. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_tile)(ferry_item it, FERRY_DETAIL_MY(tile) tile,
                                                     FERRY_DETAIL_RADIX_DIGIT digit,
                                                     ferry_detail_radix_move move,
                                                     const FERRY_DETAIL_MY(hand) * hand,
                                                     uint32_t count) {
    ferry_barrier(it);
    FERRY_DETAIL_MY(write_keys)(it, tile, digit, move, count);
    if (FERRY_DETAIL_MY(value_size) != 0) {
        FERRY_DETAIL_MY(arrange_values)(it, tile, hand);
        FERRY_DETAIL_MY(write_values)(it, tile, move, count);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(copy_tile)(ferry_item it, ferry_detail_radix_move move,
                                                    size_t begin, uint32_t count) {
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t first = ferry_local_rank(it); first < count; first += FERRY_DETAIL_MY(band)(it)) {
        FERRY_DETAIL_RADIX_WORD keys[FERRY_DETAIL_MY(chunk)];
        FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(chunk)];
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
            uint32_t place = first + k * ferry_local_volume(it);
            size_t at = begin + (place < count ? place : first);
            keys[k] = FERRY_DETAIL_MY(key_at)(move.from.keys, at);
            values[k] = FERRY_DETAIL_MY(value_at)(move.from.values, at);
        }
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
            uint32_t place = first + k * ferry_local_volume(it);
            FERRY_DETAIL_MY(put)(move, begin + (place < count ? place : first), keys[k], values[k]);
        }
    }
}
