/* Part of instance.h: how a group sorts one tile by one digit, into shared memory.
 *
 * The group works in teams of 16 lanes. A team holds consecutive keys, in rows of 16, and has a
 * word for each digit. The low half of the word is the next place for that digit, and the high half
 * has a bit for each lane. So an atomic add both takes a place and shows who took one. */

enum {
    FERRY_DETAIL_MY(threads) =
        FERRY_DETAIL_RADIX_THREADS(FERRY_DETAIL_MY(key_size), FERRY_DETAIL_MY(value_size)),
    FERRY_DETAIL_MY(rows) =
        FERRY_DETAIL_RADIX_ROWS(FERRY_DETAIL_MY(key_size), FERRY_DETAIL_MY(value_size)),
    FERRY_DETAIL_MY(cell_size) = FERRY_DETAIL_MY(key_size) > FERRY_DETAIL_MY(value_size)
                                     ? FERRY_DETAIL_MY(key_size)
                                     : FERRY_DETAIL_MY(value_size),
    FERRY_DETAIL_MY(lanes) = 16,
    FERRY_DETAIL_MY(teams) = FERRY_DETAIL_MY(threads) / FERRY_DETAIL_MY(lanes),
    FERRY_DETAIL_MY(pitch) = ferry_detail_radix + 1, /* puts a warp's teams in different banks */
    FERRY_DETAIL_MY(chunk) = 4                       /* the rows between two tests */
};

FERRY_DETAIL_ASSERT(
    FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(rows) <= UINT16_MAX &&
        FERRY_DETAIL_MY(threads) >= (int)ferry_detail_radix &&
        FERRY_DETAIL_MY(rows) % FERRY_DETAIL_MY(chunk) == 0 &&
        (FERRY_DETAIL_MY(rows) <= 64 || FERRY_DETAIL_MY(value_size) == 0),
    "a tile needs 16-bit places, an item for each digit, and whole chunks: with values, up to 16");

/* The start of a group's shared memory. The tile's keys, or later its values, follow the words of
 * as many teams as the group has. */
typedef struct {
    size_t shifts[ferry_detail_radix]; /* from a place in the tile to one in the output */
    uint32_t words[FERRY_DETAIL_MY(teams) * FERRY_DETAIL_MY(pitch)];
} FERRY_DETAIL_MY(tables);

typedef struct {
    FERRY_DETAIL_MY(tables) * tables;
    FERRY_DETAIL_RADIX_KEY *keys;
    FERRY_DETAIL_VALUE *values;
    uint32_t *words; /* of this item's team */
    uint32_t teams, rows, most_rows;
    uint32_t first; /* the place of this item's first key */
} FERRY_DETAIL_MY(tile);

/* What an item holds. */
typedef struct {
    FERRY_DETAIL_RADIX_WORD keys[FERRY_DETAIL_MY(rows)];
    FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(rows)];
    uint32_t places[FERRY_DETAIL_MY(rows) / 2]; /* of two keys each, for their values to follow */
} FERRY_DETAIL_MY(hand);

FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(table_bytes)(size_t threads) {
    return __builtin_offsetof(FERRY_DETAIL_MY(tables), words) +
           threads / FERRY_DETAIL_MY(lanes) * FERRY_DETAIL_MY(pitch) * sizeof(uint32_t);
}

FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(shared_bytes)(size_t threads, size_t rows) {
    return FERRY_DETAIL_MY(table_bytes)(threads) + threads * rows * FERRY_DETAIL_MY(cell_size);
}

/* `most_rows` is a constant, to which loops are unrolled. */
FERRY_DETAIL_INLINE FERRY_DETAIL_MY(tile)
    FERRY_DETAIL_MY(tile_for)(ferry_item it, uint32_t rows, uint32_t most_rows) {
    FERRY_DETAIL_MY(tables) *tables = ferry_dynamic_shared(it);
    FERRY_DETAIL_RADIX_KEY *keys =
        (void *)((char *)tables + FERRY_DETAIL_MY(table_bytes)(ferry_local_volume(it)));
    uint32_t team = ferry_local_rank(it) / FERRY_DETAIL_MY(lanes);
    FERRY_DETAIL_MY(tile)
    tile = {tables,
            keys,
            (void *)keys,
            &tables->words[(size_t)team * FERRY_DETAIL_MY(pitch)],
            ferry_local_volume(it) / FERRY_DETAIL_MY(lanes),
            rows,
            most_rows,
            team * rows * FERRY_DETAIL_MY(lanes) + ferry_local_rank(it) % FERRY_DETAIL_MY(lanes)};
    return tile;
}

/* How far beyond its first place an item has elements, if the tile has `count`. */
FERRY_DETAIL_INLINE int FERRY_DETAIL_MY(reach)(FERRY_DETAIL_MY(tile) tile, uint32_t count) {
    return (int)ferry_detail_min_u32(count, tile.first + tile.rows * FERRY_DETAIL_MY(lanes)) -
           (int)tile.first;
}

/* Takes the `count` keys from `begin` on. The rest of the tile gets keys that sort last. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(load_keys)(FERRY_DETAIL_MY(hand) * hand,
                                                    FERRY_DETAIL_MY(tile) tile,
                                                    FERRY_DETAIL_RADIX_DIGIT digit, uintptr_t keys,
                                                    size_t begin, uint32_t count) {
    FERRY_DETAIL_RADIX_WORD last = digit.is_float ? ~(FERRY_DETAIL_RADIX_WORD)0 : ~digit.flip;
    int reach = FERRY_DETAIL_MY(reach)(tile, count);
    keys += (begin + tile.first) * FERRY_DETAIL_MY(key_size);
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t row = 0; row < tile.most_rows; row++) {
        uint32_t at = row * FERRY_DETAIL_MY(lanes);
        hand->keys[row] = (int)at < reach ? FERRY_DETAIL_MY(key_at)(keys, at) : last;
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(load_values)(FERRY_DETAIL_MY(hand) * hand,
                                                      FERRY_DETAIL_MY(tile) tile, uintptr_t values,
                                                      size_t begin, uint32_t count) {
    int reach = values != 0 ? FERRY_DETAIL_MY(reach)(tile, count) : 0;
    size_t first = begin + tile.first;
    values += first * FERRY_DETAIL_MY(value_size);
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t row = 0; row < (FERRY_DETAIL_MY(value_size) != 0 ? tile.most_rows : 0); row++) {
        uint32_t at = row * FERRY_DETAIL_MY(lanes);
        hand->values[row] = (int)at < reach
                                ? ((const FERRY_DETAIL_GLOBAL FERRY_DETAIL_VALUE *)values)[at]
                                : (FERRY_DETAIL_VALUE)(first + at);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(of_chunk)(FERRY_DETAIL_RADIX_WORD *digits,
                                                   FERRY_DETAIL_RADIX_DIGIT digit,
                                                   const FERRY_DETAIL_RADIX_WORD *keys) {
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
        digits[k] = FERRY_DETAIL_MY(of_integer)(digit, keys[k]);
    }
    if (__builtin_expect(digit.is_float, 0)) {
        __asm__ volatile(""); /* keeps the branch, so that integers do not pay for floats */
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
            digits[k] = FERRY_DETAIL_MY(of_key)(digit, keys[k]);
        }
    }
}

/* Returns, to item d, how many keys have the digit d. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(count)(ferry_item it, FERRY_DETAIL_MY(tile) tile,
                                                    FERRY_DETAIL_RADIX_DIGIT digit,
                                                    const FERRY_DETAIL_MY(hand) * hand) {
    uint32_t rank = ferry_local_rank(it);
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t team = 0; team < tile.teams && rank < ferry_detail_radix; team++) {
        tile.tables->words[team * FERRY_DETAIL_MY(pitch) + rank] = 0;
    }
    ferry_barrier(it);
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t row = 0; row < tile.most_rows; row += FERRY_DETAIL_MY(chunk)) {
        if (row < tile.rows) {
            FERRY_DETAIL_RADIX_WORD digits[FERRY_DETAIL_MY(chunk)];
            FERRY_DETAIL_MY(of_chunk)(digits, digit, hand->keys + row);
            FERRY_DETAIL_RADIX_UNROLLED
            for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
                ferry_atomic_add(tile.words + digits[k], 1U);
            }
        }
    }
    ferry_barrier(it);
    uint32_t total = 0;
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t team = 0; team < tile.teams && rank < ferry_detail_radix; team++) {
        total += tile.tables->words[team * FERRY_DETAIL_MY(pitch) + rank];
    }
    return total;
}

/* Takes the next places for a chunk's digits, each after the lower lanes that have the same digit.
 *
 * Lanes that add to one word together are in practice served lowest first, and then each gets its
 * place from its add. Nothing promises that, so each looks at who was served after it. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(take_places)(ferry_item it, uint32_t *places,
                                                      uint32_t *words,
                                                      const FERRY_DETAIL_RADIX_WORD *digits) {
    const uint32_t lowest = 1U << FERRY_DETAIL_MY(lanes);
    uint32_t mine = lowest << ferry_local_rank(it) % FERRY_DETAIL_MY(lanes);
    uint32_t ends[FERRY_DETAIL_MY(chunk)];
    uint32_t later = 0;
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
        uint32_t old = ferry_atomic_add(words + digits[k], mine + 1);
        ferry_warp_barrier(it);
        ends[k] = words[digits[k]];
        ferry_warp_barrier(it);
        places[k] = old & UINT16_MAX;
        later |= ends[k] - old;
    }
    bool overtook = (later & (mine - lowest)) != 0 || !FERRY_DETAIL_RADIX_TRIES_LANE_ORDER;
    if (__builtin_expect(ferry_warp_any(it, overtook), 0)) {
        uint32_t team = ferry_local_rank(it) / FERRY_DETAIL_MY(lanes);
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
            uint64_t alike = ferry_warp_match(it, team * ferry_detail_radix + (uint32_t)digits[k]);
            places[k] =
                (ends[k] & UINT16_MAX) - (uint32_t)__builtin_popcountll(alike >> ferry_lane(it));
        }
    }
}

/* Puts the keys in order, given what count() returned. Returns, to item d, where the digit d
 * starts. A barrier must follow. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(arrange)(ferry_item it, FERRY_DETAIL_MY(tile) tile,
                                                      FERRY_DETAIL_RADIX_DIGIT digit,
                                                      FERRY_DETAIL_MY(hand) * hand,
                                                      uint32_t total) {
    uint32_t rank = ferry_local_rank(it);
    uint32_t start = ferry_group_scan_exclusive(it, total, FERRY_SUM);
    uint32_t next = start;
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t team = 0; team < tile.teams && rank < ferry_detail_radix; team++) {
        uint32_t *word = &tile.tables->words[team * FERRY_DETAIL_MY(pitch) + rank];
        uint32_t count = *word;
        *word = next;
        next += count;
    }
    ferry_barrier(it);
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t row = 0; row < tile.most_rows; row += FERRY_DETAIL_MY(chunk)) {
        if (row < tile.rows) {
            FERRY_DETAIL_RADIX_WORD digits[FERRY_DETAIL_MY(chunk)];
            FERRY_DETAIL_MY(of_chunk)(digits, digit, hand->keys + row);
            uint32_t places[FERRY_DETAIL_MY(chunk)];
            FERRY_DETAIL_MY(take_places)(it, places, tile.words, digits);
            FERRY_DETAIL_RADIX_UNROLLED
            for (uint32_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
                tile.keys[places[k]] = (FERRY_DETAIL_RADIX_KEY)hand->keys[row + k];
                uint32_t *pair = &hand->places[(row + k) / 2];
                *pair = k % 2 == 0 ? places[k] : *pair | places[k] << 16;
            }
        }
    }
    return start;
}

/* Puts the values where arrange() put their keys, which the group has finished with. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(arrange_values)(ferry_item it, FERRY_DETAIL_MY(tile) tile,
                                                         const FERRY_DETAIL_MY(hand) * hand) {
    ferry_barrier(it);
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t row = 0; row < tile.most_rows; row++) {
        if (row / FERRY_DETAIL_MY(chunk) * FERRY_DETAIL_MY(chunk) < tile.rows) {
            tile.values[hand->places[row / 2] >> row % 2 * 16 & UINT16_MAX] = hand->values[row];
        }
    }
    ferry_barrier(it);
}

/* Asks for `count` elements to be brought to the cache, as far as the array has them. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(warm)(uintptr_t array, size_t size, size_t begin,
                                               uint32_t count, size_t n) {
    if (size != 0 && array != 0 && begin < n) {
        ferry_detail_warm(array + begin * size,
                          (uint32_t)(ferry_detail_min_size(count, n - begin) * size));
    }
}
