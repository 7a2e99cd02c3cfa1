/* Part of instance.h: the path for a GPU, after Adinets and Merrill's Onesweep (2022). A pass is
 * one launch, in which each group learns from earlier tiles how many keys with each digit they
 * hold.
 *
 * A tile's state for a digit is one word: a count, and a stage in its low two bits. Each pass that
 * sorts advances every stage twice: once with the tile's own count, and again with the count of all
 * tiles up to it. So the next pass finds a stage that it knows, and nothing needs clearing.
 *
 * Tile k is group k, and spins until earlier tiles have published. That relies on groups starting
 * in the order of their numbers, which NVIDIA's GPUs do but CUDA does not promise. */

typedef FERRY_DETAIL_GLOBAL uint32_t FERRY_DETAIL_MY(state);

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(publish)(FERRY_DETAIL_MY(state) * state, uint32_t count,
                                                  uint32_t stage) {
    __scoped_atomic_store_n(state, count << 2 | stage % 4, FERRY_DETAIL_RELAXED);
}

FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(ask)(FERRY_DETAIL_MY(state) * state, uint32_t back) {
    return __scoped_atomic_load_n(state - (size_t)back * ferry_detail_radix, FERRY_DETAIL_RELAXED);
}

/* Adds up the counts of the `earlier` tiles before `state`, which are at least one. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(look_back)(FERRY_DETAIL_MY(state) * state,
                                                        uint32_t earlier, uint32_t old_stage) {
    uint32_t sum = 0;
    uint32_t back = 1;
    for (;;) {
        uint32_t words[FERRY_DETAIL_RADIX_LOOK_BACK];
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_RADIX_LOOK_BACK; k++) {
            words[k] = FERRY_DETAIL_MY(ask)(state, ferry_detail_min_u32(back + k, earlier));
        }
        uint32_t progress = 1;
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_RADIX_LOOK_BACK; k++) {
            bool goes_on = progress == 1;
            progress = goes_on ? (words[k] - old_stage) % 4 : progress;
            sum += goes_on && progress != 0 ? words[k] >> 2 : 0;
            back += progress == 1;
        }
        if (progress == 2) {
            return sum;
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_tile)(ferry_item it, ferry_detail_radix_job job,
                                                    uint32_t most_rows) {
    FERRY_DETAIL_MY(skip_to_start)(&job);
    uint32_t rank = ferry_local_rank(it);
    uint32_t earlier = (uint32_t)ferry_group_id(it, 0);
    uint32_t size = job.rows * ferry_local_volume(it);
    size_t n = ferry_detail_counted(job.n, job.count);
    size_t begin = (job.first_tile + earlier) * size;
    /* The idle launches come last, so that a short sort works while the host makes them. */
    uint32_t varying = *(const FERRY_DETAIL_GLOBAL uint32_t *)job.varying;
    job.pass = ferry_detail_radix_pass_of(job, varying, job.pass);
    ferry_detail_radix_move move = ferry_detail_radix_route(job, varying, n);
    if (begin >= n || !move.moves) {
        return;
    }
    uint32_t count = (uint32_t)ferry_detail_min_size(size, n - begin);
    if (!move.sorts) {
        FERRY_DETAIL_MY(copy_tile)(it, move, begin, count);
        return;
    }
    FERRY_DETAIL_RADIX_DIGIT digit = FERRY_DETAIL_MY(digit_for)(job);
    FERRY_DETAIL_MY(tile) tile = FERRY_DETAIL_MY(tile_for)(it, job.rows, most_rows);
    FERRY_DETAIL_MY(hand) hand;
    FERRY_DETAIL_MY(load_keys)(&hand, tile, digit, move.from.keys, begin, count);
    if (rank == 0) {
        FERRY_DETAIL_MY(warm)(move.from.keys, FERRY_DETAIL_MY(key_size), begin + job.lead, size, n);
    }
    uint32_t total = FERRY_DETAIL_MY(count)(it, tile, digit, &hand);
    if (rank == 0 &&
        FERRY_DETAIL_RADIX_GROUPS(FERRY_DETAIL_MY(key_size), FERRY_DETAIL_MY(value_size)) == 1) {
        /* There is no other group to work while this one waits for its values. */
        FERRY_DETAIL_MY(warm)(move.from.values, FERRY_DETAIL_MY(value_size), begin, size, n);
    }

    FERRY_DETAIL_MY(state) *state = (FERRY_DETAIL_MY(state) *)job.states +
                                    ((job.first_tile + earlier) * ferry_detail_radix + rank);
    uint32_t old_stage = 2 * move.sorts_before;
    if (rank < ferry_detail_radix) {
        FERRY_DETAIL_MY(publish)(state, total, old_stage + (earlier == 0 ? 2 : 1));
    }
    uint32_t start = FERRY_DETAIL_MY(arrange)(it, tile, digit, &hand, total);
    FERRY_DETAIL_MY(load_values)(&hand, tile, move.from.values, begin, count);
    if (rank < ferry_detail_radix) {
        enum { cells = FERRY_DETAIL_MY(key_size) * ferry_detail_radix };
        FERRY_DETAIL_GLOBAL uint64_t *origin =
            (FERRY_DETAIL_GLOBAL uint64_t *)job.counts +
            (job.stretch * cells + job.pass * ferry_detail_radix + rank);
        size_t first = *origin;
        if (earlier > 0) {
            uint32_t before = FERRY_DETAIL_MY(look_back)(state, earlier, old_stage);
            FERRY_DETAIL_MY(publish)(state, before + total, old_stage + 2);
            first += before;
        }
        tile.tables->shifts[rank] = first - start;
        if (earlier == job.parts - 1) {
            origin[cells] = first + total; /* where the next stretch goes on */
        }
    }
    FERRY_DETAIL_MY(write_tile)(it, tile, digit, move, &hand, count);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(pass)(ferry_item it, ferry_detail_radix_job job) {
    FERRY_DETAIL_MY(sort_tile)(it, job, FERRY_DETAIL_MY(rows));
}
FERRY_DETAIL_BOUNDED_KERNEL(FERRY_DETAIL_MY(threads),
                            FERRY_DETAIL_RADIX_GROUPS(FERRY_DETAIL_MY(key_size),
                                                      FERRY_DETAIL_MY(value_size)),
                            FERRY_DETAIL_MY(pass), ferry_detail_radix_job);

/* A large group's least tile of 8-byte cells needs more shared memory than a kernel has off the
 * stream. This group has half the tables. Only the instances that can need it hold its code. */
enum {
    FERRY_DETAIL_MY(has_small_pass) =
        FERRY_DETAIL_MY(threads) - ferry_detail_radix > 0 && FERRY_DETAIL_MY(cell_size) > 4,
    FERRY_DETAIL_MY(small_rows) = FERRY_DETAIL_MY(rows) < FERRY_DETAIL_RADIX_SMALL_ROWS
                                      ? FERRY_DETAIL_MY(rows)
                                      : FERRY_DETAIL_RADIX_SMALL_ROWS
};

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(small_pass)(ferry_item it, ferry_detail_radix_job job) {
    FERRY_DETAIL_MY(sort_tile)(it, job, FERRY_DETAIL_MY(small_rows));
}
FERRY_DETAIL_BOUNDED_KERNEL(ferry_detail_radix, 2, FERRY_DETAIL_MY(small_pass),
                            ferry_detail_radix_job);

/* One group sorts a short input by every digit, without leaving its shared memory. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(alone)(ferry_item it, ferry_detail_radix_job job) {
    if (ferry_local_rank(it) == 0) {
        ferry_detail_check_counted(job.n, job.count, job.count_error);
    }
    FERRY_DETAIL_MY(skip_to_start)(&job);
    uint32_t count = (uint32_t)ferry_detail_counted(job.n, job.count);
    ferry_detail_radix_move move = ferry_detail_radix_only_move(job);
    FERRY_DETAIL_MY(tile)
    tile = FERRY_DETAIL_MY(tile_for)(it, job.rows, FERRY_DETAIL_RADIX_SHORT_ROWS);
    FERRY_DETAIL_MY(hand) hand;
    FERRY_DETAIL_MY(load_keys)(&hand, tile, FERRY_DETAIL_MY(digit_for)(job), move.from.keys, 0,
                               count);
    FERRY_DETAIL_MY(load_values)(&hand, tile, move.from.values, 0, count);
    FERRY_DETAIL_RADIX_ROLLED
    do {
        FERRY_DETAIL_RADIX_DIGIT digit = FERRY_DETAIL_MY(digit_for)(job);
        uint32_t total = FERRY_DETAIL_MY(count)(it, tile, digit, &hand);
        FERRY_DETAIL_MY(arrange)(it, tile, digit, &hand, total);
        ferry_barrier(it);
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t row = 0; row < tile.most_rows; row++) {
            hand.keys[row] =
                tile.keys[tile.first + (row < tile.rows ? row * FERRY_DETAIL_MY(lanes) : 0)];
        }
        if (FERRY_DETAIL_MY(value_size) != 0) {
            FERRY_DETAIL_MY(arrange_values)(it, tile, &hand);
            FERRY_DETAIL_RADIX_UNROLLED
            for (uint32_t row = 0; row < tile.most_rows; row++) {
                uint32_t at = row < tile.rows ? row * FERRY_DETAIL_MY(lanes) : 0;
                hand.values[row] = tile.values[tile.first + at];
            }
        }
    } while (++job.pass < ferry_detail_radix_digits(job));
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t row = 0; row < tile.most_rows; row++) {
        uint32_t at = row * FERRY_DETAIL_MY(lanes);
        if ((int)at < FERRY_DETAIL_MY(reach)(tile, count)) {
            FERRY_DETAIL_MY(put)(move, tile.first + at, hand.keys[row],
                                 FERRY_DETAIL_MY(value_size) != 0 ? hand.values[row] : 0);
        }
    }
}
FERRY_DETAIL_BOUNDED_KERNEL(ferry_detail_radix, 1, FERRY_DETAIL_MY(alone), ferry_detail_radix_job);
