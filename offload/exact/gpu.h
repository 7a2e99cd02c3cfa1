/* Part of instance.h: the path for a GPU, in one launch whose speed depends little on the
 * exponents.
 *
 * A group has a table of 32-bit cells in shared memory, with a row for every 16 bits that a term
 * can reach and a column for every bank. A thread cuts a term into pieces of 16 bits and adds them
 * to its column atomically, so no two threads of a warp ever meet in a bank. Before a cell could
 * overflow, each row is drained into a 64-bit total. */
#include "exact/gpu_total.h"

enum {
    MY(threads) = FERRY_DETAIL_EXACT_THREADS,
    MY(share) = FERRY_DETAIL_EXACT_THREAD_BYTES / (EXACT_FACTORS * sizeof(FERRY_TYPE)),
    MY(tile) = MY(threads) * MY(share),

    MY(fraction_bits) = EXACT_FRACTION_BITS(sizeof(FERRY_TYPE)),
    MY(exponent_bits) = EXACT_EXPONENT_BITS(sizeof(FERRY_TYPE)),
    MY(lowest) = EXACT_FACTORS * EXACT_LOWEST(MY(fraction_bits), MY(exponent_bits)) -
                 (EXACT_FACTORS - 1) * exact_units_position,
    MY(highest) = EXACT_FACTORS * EXACT_HIGHEST(MY(fraction_bits), MY(exponent_bits)) -
                  (EXACT_FACTORS - 1) * exact_units_position,

    /* The last piece may be wider than the others, which saves a double its fifth. */
    MY(last_piece_bits) = 20,
    MY(shifted_bits) = EXACT_FACTORS * (MY(fraction_bits) + 1) + 15,
    MY(pieces) = (MY(shifted_bits) - MY(last_piece_bits) + 15) / 16 + 1,

    /* Floats whose exponents differ by at most this are first added up in a double. */
    MY(adds_in_double) = EXACT_FACTORS == 1 && MY(fraction_bits) == 23,
    MY(narrow_exponents) =
        EXACT_FRACTION_BITS(sizeof(double)) - EXACT_FRACTION_BITS(sizeof(float)) - 4,
    MY(most_pieces) = MY(adds_in_double) ? 4 : MY(pieces),

    MY(columns) = 32,
    MY(first_digit) = MY(lowest) / exact_digit_bits,
    MY(digits) = (MY(highest) / 16 + MY(most_pieces) + 1) / 2 - MY(first_digit),
    MY(rows) = 2 * MY(digits),
    MY(tiles_between_drains) = (1 << (31 - MY(last_piece_bits))) / (MY(tile) / MY(columns))
};

_Static_assert(MY(threads) % MY(columns) == 0 && MY(tiles_between_drains) >= 1,
               "the terms of a tile must fit the cells");
_Static_assert(!MY(adds_in_double) || MY(share) <= 16, "a share's carries have four bits");
_Static_assert(MY(first_digit) + MY(digits) < FERRY_EXACT_DIGITS, "the last carry needs a digit");

FERRY_DETAIL_INLINE void MY(add_term)(int32_t *column, exact_term term, uint32_t pieces) {
    int32_t *cell = column + (size_t)((term.position / 16 - 2 * MY(first_digit)) * MY(columns));
    int32_t factor = 1 - 2 * (int32_t)term.sign;
    FERRY_DETAIL_UNROLL
    for (uint32_t piece = 0; piece < pieces; piece++) {
        uint32_t bits = exact_piece(term, term.position % 16, piece);
        ferry_atomic_add(cell + (size_t)piece * MY(columns),
                         factor * (int32_t)(piece + 1 < pieces ? bits & 0xFFFF : bits));
    }
}

/* Adds a share of floats as one term, if each is normal or 0 and no sum of them needs rounding in a
 * double. Returns a bit for each kind of term that it has added. */
FERRY_DETAIL_INLINE uint32_t MY(add_narrow_share)(int32_t *column, const uint64_t *x) {
    uint32_t least = UINT32_MAX, most = 0, any = 0, all = UINT32_MAX;
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < MY(share); k++) {
        uint32_t magnitude = (uint32_t)x[k] * 2;
        least = ferry_detail_min_u32(least, magnitude - 1); /* which passes over zeros */
        most = magnitude > most ? magnitude : most;
        any |= (uint32_t)x[k];
        all &= (uint32_t)x[k];
    }
    exact_format single = exact_format_of(sizeof(float));
    uint32_t low = exact_field(least / 2, single), high = exact_field(most / 2, single);
    if (low == 0 || high > low + MY(narrow_exponents) || high == exact_special_field(single)) {
        return 0;
    }
    double sum = 0;
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < MY(share); k++) {
        sum += (double)__builtin_bit_cast(float, (uint32_t)x[k]);
    }
    if (sum != 0) {
        /* The table ends at a float's last bit, below which the sum has only zeros. */
        exact_term term =
            exact_term_of(__builtin_bit_cast(uint64_t, sum), exact_format_of(sizeof sum));
        uint32_t position = exact_lowest_position(single) + low - 1;
        term.low >>= position - term.position;
        term.position = position;
        MY(add_term)(column, term, MY(most_pieces));
    }
    return (~all >> 31) << FERRY_EXACT_PLUS | (any >> 31) << FERRY_EXACT_MINUS;
}

/* Adds a thread's share of a whole tile, if it is all finite. Returns a bit for each kind of term
 * that it has added. */
FERRY_DETAIL_INLINE uint32_t MY(add_finite_share)(int32_t *column, exact_job job, size_t first) {
    uint64_t x[MY(share)], y[MY(share)];
    uint32_t specials = 0;
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < MY(share); k++) {
        x[k] = MY(bits_at)(job.x, first + k * MY(threads));
        y[k] = MY(factor_at)(job, first + k * MY(threads));
    }
    uint32_t kinds = MY(adds_in_double) ? MY(add_narrow_share)(column, x) : 0;
    if (kinds != 0) {
        return kinds;
    }
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < MY(share); k++) {
        specials |= !exact_is_finite(MY(terms)(), x[k], y[k]);
    }
    if (specials != 0) {
        return 0;
    }
    uint32_t minuses = 0;
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < MY(share); k++) {
        exact_term term = exact_finite_term(MY(terms)(), x[k], y[k]);
        MY(add_term)(column, term, MY(pieces));
        minuses += term.sign;
    }
    return (uint32_t)(minuses < MY(share)) << FERRY_EXACT_PLUS | (uint32_t)(minuses > 0)
                                                                     << FERRY_EXACT_MINUS;
}

/* The same for any share of any tile. */
FERRY_DETAIL_INLINE uint32_t MY(add_any_share)(int32_t *column, exact_job job, size_t first,
                                               size_t end) {
    uint32_t kinds = 0;
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t i = first; i < end; i += MY(threads)) {
        uint64_t x = MY(bits_at)(job.x, i), y = MY(factor_at)(job, i);
        kinds |= 1U << exact_kind_of(MY(terms)(), x, y);
        if (exact_is_finite(MY(terms)(), x, y)) {
            MY(add_term)(column, exact_finite_term(MY(terms)(), x, y), MY(pieces));
        }
    }
    return kinds;
}

FERRY_DETAIL_INLINE void MY(drain)(ferry_item it, int64_t *totals, int32_t *cells) {
    ferry_barrier(it);
    for (uint32_t row = ferry_local_rank(it); row < MY(rows); row += MY(threads)) {
        int64_t total = totals[row];
        FERRY_DETAIL_KEEP_ROLLED
        for (uint32_t step = 0; step < MY(columns); step++) {
            /* Each thread starts in a bank of its own. */
            uint32_t at = row * MY(columns) + (row + step) % MY(columns);
            total += cells[at];
            cells[at] = 0;
        }
        totals[row] = total;
    }
    ferry_barrier(it);
}

/* What two rows give to their own digit, and what the two below carry into it. */
FERRY_DETAIL_INLINE int64_t MY(digit_of)(const int64_t *totals, size_t digit) {
    int64_t value = 0;
    if (digit < MY(digits)) {
        value += (totals[2 * digit] & UINT32_MAX) + ((totals[2 * digit + 1] & UINT16_MAX) << 16);
    }
    if (digit > 0) {
        value += (totals[2 * digit - 2] >> 32) + (totals[2 * digit - 1] >> 16);
    }
    return value;
}

FERRY_DETAIL_INLINE void MY(hand_in)(ferry_item it, exact_job job, const int64_t *totals,
                                     uint32_t kinds) {
    ferry_exact *total = (ferry_exact *)job.partials;
    uint32_t rank = ferry_local_rank(it);
    exact_await_clearing(it, job);
    for (uint32_t digit = rank; digit <= MY(digits); digit += MY(threads)) {
        int64_t value = MY(digit_of)(totals, digit);
        if (value != 0) {
            ferry_atomic_add(&total->digits[MY(first_digit) + digit], value);
        }
    }
    if (rank < exact_kinds && (kinds >> rank & 1) != 0) {
        ferry_atomic_add(&total->seen[rank], 1);
    }
    exact_finish_total(it, job);
}

FERRY_DETAIL_INLINE void MY(groups)(ferry_item it, exact_job job) {
    FERRY_SHARED int32_t cells[MY(rows) * MY(columns)];
    FERRY_SHARED int64_t totals[MY(rows)];
    FERRY_SHARED uint32_t group_kinds;
    uint32_t rank = ferry_local_rank(it);
    if (ferry_group_id(it, 0) == 0) {
        exact_clear_total(it, job);
    }
    for (uint32_t at = rank; at < MY(rows) * MY(columns); at += MY(threads)) {
        cells[at] = 0;
    }
    for (uint32_t row = rank; row < MY(rows); row += MY(threads)) {
        totals[row] = 0;
    }
    if (rank == 0) {
        group_kinds = 0;
    }
    ferry_barrier(it);

    int32_t *column = (int32_t *)cells + rank % MY(columns);
    size_t n = ferry_detail_counted(job.n, job.count), at = ferry_group_id(it, 0) * MY(tile);
    if (ferry_global_id(it, 0) == 0) {
        ferry_detail_check_counted(job.n, job.count, job.count_error);
    }
    uint32_t kinds = 0;
    while (at < n) {
        FERRY_DETAIL_KEEP_ROLLED
        for (uint32_t tile = 0; tile < MY(tiles_between_drains) && at < n; tile++) {
            size_t end = at + MY(tile);
            uint32_t added = end <= n ? MY(add_finite_share)(column, job, at + rank) : 0;
            if (added == 0) {
                added = MY(add_any_share)(column, job, at + rank, ferry_detail_min_size(end, n));
            }
            kinds |= added;
            at += (size_t)job.parts * MY(tile);
        }
        ferry_atomic_or(&group_kinds, kinds);
        MY(drain)(it, (int64_t *)totals, (int32_t *)cells);
    }
    MY(hand_in)(it, job, (const int64_t *)totals, group_kinds);
}
FERRY_DETAIL_BOUNDED_KERNEL(MY(threads), FERRY_DETAIL_EXACT_GROUPS_PER_UNIT, MY(groups), exact_job);
