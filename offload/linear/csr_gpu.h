/* The sparse product on a GPU, in one launch. A group puts its tile's products in shared memory,
 * and then sums them by rows. The parts of a long row meet through a look-back. */
#ifndef FERRY_OFFLOAD_LINEAR_CSR_GPU_H
#define FERRY_OFFLOAD_LINEAR_CSR_GPU_H

#include "linear/csr_plan.h"

#include <ferry/detail/algo/common/resident.h>

enum {
    threads = FERRY_DETAIL_CSR_THREADS,
    loads = sizeof(number) <= 8 ? FERRY_DETAIL_CSR_LOADS : FERRY_DETAIL_CSR_LOADS / 2,
    capacity = threads * loads,
    gpu_step = capacity - FERRY_DETAIL_CSR_SLACK,
    most_for_a_lane = 32 /* products of a row; the whole warp takes a longer one */
};

/* The sum since the start of the last row. */
typedef struct carry {
    number sum;
    uint32_t has_start;
} carry;

FERRY_DETAIL_INLINE carry joined(carry earlier, carry later) {
    return later.has_start != 0 ? later : (carry){plus(earlier.sum, later.sum), earlier.has_start};
}

#define FERRY_NAME rows
#define FERRY_DETAIL_LOOKBACK_TYPE carry
#define FERRY_DETAIL_LOOKBACK_COMBINE joined
#define FERRY_DETAIL_LOOKBACK_SHORT_BYTES (sizeof(number) + sizeof(uint32_t))
#include <ferry/detail/algo/common/lookback.h>

typedef struct space {
    number products[capacity];
    number leading, trailing; /* this tile's parts of the rows that are cut */
    cut cuts[2];
} space;

/* Each lane probes one row in each round. */
FERRY_DETAIL_INLINE cut find_cut_in_warp(ferry_item it, product job, size_t place) {
    size_t row = 0, last = ferry_detail_min_size(job.rows, place);
    while (row < last) {
        size_t stride = (last - row - 1) / ferry_warp_width(it) + 1;
        size_t probe = row + (ferry_lane(it) + 1) * stride;
        bool is_begun = probe <= last && has_begun(job, probe, place);
        row += stride * (size_t)__builtin_popcountll(ferry_warp_ballot(it, is_begun));
        last = ferry_detail_min_size(last, row + stride - 1);
    }
    return cut_in(job, row, place);
}

FERRY_DETAIL_INLINE void fetch_ahead(product job, cut from, cut to) {
    const size_t ahead = FERRY_DETAIL_CSR_AHEAD(FERRY_DETAIL_ARCHITECTURE);
    if (ahead > 0 && to.entry + ahead <= job.nonzeros) {
        size_t first = from.entry + ahead;
        uint32_t count = (uint32_t)(to.entry - from.entry);
        ferry_detail_warm(job.values + first * sizeof(number), count * (uint32_t)sizeof(number));
        ferry_detail_warm(job.columns + first * job.column_bytes, count * job.column_bytes);
    }
}

/* Returns whether all columns are good. No branch lies between the loads, so a thread without an
 * entry repeats the last. */
FERRY_DETAIL_INLINE bool multiply_entries(ferry_item it, product job, space *own, size_t first,
                                          uint32_t count, uint32_t column_bytes) {
    size_t columns[loads];
    number values[loads];
    bool are_good = true;
    job.columns += first * column_bytes;
    job.values += first * sizeof(number);
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < loads; k++) {
        uint32_t at = ferry_detail_min_u32(ferry_local_rank(it) + k * threads, count - 1);
        columns[k] = column_of(job, at, column_bytes);
        values[k] = AT(number, job.values, at);
    }
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < loads; k++) {
        bool is_good = columns[k] < job.column_limit;
        number x = ferry_load_cached((const number *)job.x + (is_good ? columns[k] : 0));
        are_good &= is_good;
        values[k] = times(values[k], x);
    }
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < loads; k++) {
        own->products[ferry_local_rank(it) + k * threads] = values[k];
    }
    return are_good;
}

/* Each of `lanes` neighbours gets the sum of the products [begin, end). */
FERRY_DETAIL_INLINE number sum_in_lanes(ferry_item it, const space *own, uint32_t begin,
                                        uint32_t end, uint32_t lanes) {
    number sum = {0};
#pragma unroll 4
    for (uint32_t at = begin + (ferry_lane(it) & (lanes - 1)); at < end; at += lanes) {
        number term = own->products[at];
        sum = plus(sum, term);
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t distance = lanes / 2; distance > 0; distance /= 2) {
        sum = plus(sum, ferry_warp_shuffle_xor(it, sum, distance));
    }
    return sum;
}

/* The same for the first of those lanes, whatever the length. */
FERRY_DETAIL_INLINE number sum_row(ferry_item it, const space *own, uint32_t begin, uint32_t end,
                                   uint32_t lanes) {
    bool is_long = end - begin > most_for_a_lane * lanes;
    number sum = sum_in_lanes(it, own, begin, is_long ? begin : end, lanes);
    uint64_t waiting = ferry_warp_ballot(it, is_long && (ferry_lane(it) & (lanes - 1)) == 0);
    FERRY_DETAIL_KEEP_ROLLED
    for (; waiting != 0; waiting &= waiting - 1) {
        uint32_t lane = (uint32_t)__builtin_ctzll(waiting);
        uint32_t its_begin = ferry_warp_shuffle(it, begin, lane);
        uint32_t its_end = ferry_warp_shuffle(it, end, lane);
        number whole = sum_in_lanes(it, own, its_begin, its_end, ferry_warp_width(it));
        sum = lane == ferry_lane(it) ? whole : sum;
    }
    return sum;
}

/* Writes the rows that lie wholly in the tile. Returns whether their offsets are good. */
FERRY_DETAIL_INLINE bool sum_rows(ferry_item it, product job, space *own, cut from, cut to) {
    uint32_t ended = (uint32_t)(to.row - from.row), parts = ended + (to.entry > to.row_begin);
    uint32_t count = (uint32_t)(to.entry - from.entry), shift = 0;
    while (parts << (shift + 1) <= threads && 1U << shift < ferry_warp_width(it)) {
        shift++;
    }
    const number alpha = value_of(job.alpha), beta = value_of(job.beta);
    uint32_t rank = ferry_local_rank(it), lanes = 1U << shift;
    bool are_good = true;
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t turn = rank; (turn - ferry_lane(it)) >> shift < parts; turn += threads) {
        uint32_t part = turn >> shift;
        size_t begin = 0, end = 0;
        if (part < parts) {
            begin = part > 0 ? offset_of(job, from.row + part) - from.entry : 0;
            end = part < ended ? offset_of(job, from.row + part + 1) - from.entry : count;
        }
        if (begin > end || end > count) {
            are_good = false;
            begin = end = 0;
        }
        number sum = sum_row(it, own, (uint32_t)begin, (uint32_t)end, lanes);
        if ((rank & (lanes - 1)) != 0 || part >= parts) {
            continue;
        }
        if (part == ended) {
            own->trailing = sum;
        } else if (part == 0 && from.entry > from.row_begin) {
            own->leading = sum;
        } else {
            write_row(job, from.row + part, sum, alpha, beta);
        }
    }
    return are_good;
}

/* For the first warp, which passes on the last row's part, and finishes the first row. */
FERRY_DETAIL_INLINE void join_cut_rows(ferry_item it, product job, const space *own,
                                       ferry_detail_lookback lookback, cut from, cut to) {
    bool is_continued = from.entry > from.row_begin, ends_it = is_continued && to.row > from.row;
    carry last = {.has_start = !is_continued || ends_it};
    if (to.entry > to.row_begin) {
        last.sum = own->trailing;
    }
    lookback.horizon = ends_it ? first_tile_of(from, lookback.tile, gpu_step) : lookback.tile;
    carry before = FERRY_DETAIL_MY(look_back)(it, lookback, last);
    if (ends_it && ferry_lane(it) == 0) {
        number leading = own->leading;
        write_row(job, from.row, plus(before.sum, leading), value_of(job.alpha),
                  value_of(job.beta));
    }
}
#undef FERRY_NAME

FERRY_DETAIL_INLINE void multiply_on_groups(ferry_item it, product job) {
    space *own = (space *)ferry_dynamic_shared(it);
    size_t tile = ferry_group_id(it, 0);
    ferry_detail_lookback lookback = ferry_detail_lookback_begin(it, job.carries, tile, job.tiles);
    if (ferry_warp_id(it) < 2) {
        cut found = find_cut_in_warp(it, job, place_of(job, tile + ferry_warp_id(it), gpu_step));
        if (ferry_lane(it) == 0) {
            own->cuts[ferry_warp_id(it)] = found;
        }
    }
    ferry_barrier(it);
    cut from = own->cuts[0], to = own->cuts[1];
    bool are_offsets_good = are_sound(job, tile, from, to, gpu_step), are_columns_good = true;
    uint32_t count = are_offsets_good ? (uint32_t)(to.entry - from.entry) : 0;
    if (count > 0) {
        if (ferry_local_rank(it) == threads - 1) {
            fetch_ahead(job, from, to);
        }
        are_columns_good =
            job.column_bytes == sizeof(uint32_t)
                ? multiply_entries(it, job, own, from.entry, count, sizeof(uint32_t))
                : multiply_entries(it, job, own, from.entry, count, sizeof(uint64_t));
    }
    ferry_barrier(it);
    from = own->cuts[0], to = own->cuts[1]; /* so they take no registers meanwhile */
    if (!are_offsets_good) {
        from = to = (cut){0};
    }
    are_offsets_good &= sum_rows(it, job, own, from, to);
    if (from.entry > from.row_begin || to.entry > to.row_begin) {
        ferry_barrier(it);
    }
    if (ferry_warp_id(it) == 0) {
        join_cut_rows(it, job, own, lookback, from, to);
    }
    if (!are_offsets_good || !are_columns_good) {
        ferry_detail_raise(are_offsets_good ? job.column_error : job.offsets_error);
    }
}
FERRY_DETAIL_RESIDENT_KERNEL(threads, FERRY_DETAIL_CSR_RESIDENT_THREADS, multiply_on_groups,
                             product);

static void add_gpu_steps(ferry_detail_builder *builder, product job) {
    job.tiles = ferry_detail_divide_up(job.rows + job.nonzeros, gpu_step);
    job.carries = ferry_detail_builder_tile_status(builder, job.tiles, sizeof(carry));
    FERRY_DETAIL_ADD_GPU_STEP(builder, multiply_on_groups, job, job.tiles, sizeof(space));
}

#endif
