/* The sparse product on a GPU. A group puts its tile's products in shared memory, and then sums
 * them by rows. The parts of a long row meet through a look-back. */
#ifndef FERRY_OFFLOAD_LINEAR_CSR_GPU_H
#define FERRY_OFFLOAD_LINEAR_CSR_GPU_H

#include "linear/csr_plan.h"

#include <ferry/detail/algo/common/resident.h>

enum {
    threads = FERRY_DETAIL_CSR_THREADS,
    loads = FERRY_DETAIL_CSR_BYTES_FOR_A_THREAD / sizeof(number),
    capacity = threads * loads,
    gpu_step = capacity - FERRY_DETAIL_CSR_SLACK,
    cutting_threads = 64,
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
    size_t first_tile;        /* of the first row */
    cut cuts[2];
    uint16_t ends[capacity + 1]; /* among the products: 0, and then that of each part of a row */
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

FERRY_DETAIL_INLINE void cut_on_groups(ferry_item it, product job) {
    size_t tile = ferry_global_id(it, 0);
    if (tile <= job.tiles) {
        ((cut *)job.cuts)[tile] = find_cut(job, place_of(job, tile, gpu_step));
    }
}
FERRY_DETAIL_GROUP_KERNEL(cutting_threads, cut_on_groups, product);

/* What a tile has. A part is a row, or what the tile has of one. */
typedef struct extent {
    size_t first_row, first_entry;
    uint32_t count, ended, parts;
    bool is_continued;
} extent;

/* It is empty if the cuts are not sound. */
FERRY_DETAIL_INLINE bool find_extent(ferry_item it, product job, space *own, extent *found) {
    size_t tile = ferry_group_id(it, 0);
    cut from, to;
    if (job.cuts != 0) {
        from = AT(cut, job.cuts, tile), to = AT(cut, job.cuts, tile + 1);
    } else {
        if (ferry_warp_id(it) < 2) {
            size_t place = place_of(job, tile + ferry_warp_id(it), gpu_step);
            from = find_cut_in_warp(it, job, place);
            if (ferry_lane(it) == 0) {
                own->cuts[ferry_warp_id(it)] = from;
            }
        }
        ferry_barrier(it);
        from = own->cuts[0], to = own->cuts[1];
    }
    *found = (extent){0};
    if (!are_sound(job, tile, from, to, gpu_step)) {
        return false;
    }
    uint32_t ended = (uint32_t)(to.row - from.row);
    *found = (extent){from.row,
                      from.entry,
                      (uint32_t)(to.entry - from.entry),
                      ended,
                      ended + (to.entry > to.row_begin),
                      from.entry > from.row_begin};
    if (ferry_local_rank(it) == 0) {
        own->first_tile = first_tile_of(from, tile, gpu_step);
    }
    return true;
}

/* Bad offsets give any value. */
FERRY_DETAIL_INLINE void note_ends(ferry_item it, product job, space *own, extent tile) {
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t part = ferry_local_rank(it); part < tile.ended; part += threads) {
        size_t end = offset_of(job, tile.first_row + part + 1) - tile.first_entry;
        own->ends[part + 1] = (uint16_t)ferry_detail_min_size(end, UINT16_MAX);
    }
    if (ferry_local_rank(it) == 0) {
        own->ends[0] = 0;
        own->ends[tile.ended + 1] = (uint16_t)tile.count;
    }
}

/* A complex number is aligned only as its parts are. */
FERRY_DETAIL_INLINE void stage_value(number *to, const number *from, uint64_t policy) {
    FERRY_DETAIL_UNROLL
    for (size_t part = 0; part <= IS_COMPLEX; part++) {
        ferry_detail_stage_once((REAL *)to + part, (const REAL *)from + part, sizeof(REAL), policy);
    }
}

/* Returns whether all columns are good. The columns, the values and the offsets are in flight
 * together, and then all the elements of x. The values wait in shared memory, to spare registers.
 */
#define DEFINE_MULTIPLY(name, type)                                                                \
    FERRY_DETAIL_INLINE bool name(ferry_item it, product job, space *own, extent tile) {           \
        const uint32_t rank = ferry_local_rank(it);                                                \
        const uint64_t policy = ferry_detail_once_policy();                                        \
        const type *its_columns = (const type *)job.columns + tile.first_entry + rank;             \
        const number *its_values = (const number *)job.values + tile.first_entry + rank;           \
        number *products = own->products + rank, x[loads];                                         \
        type columns[loads], last = (type)(job.column_limit - 1), greatest = 0;                    \
        FERRY_DETAIL_UNROLL                                                                        \
        for (size_t k = 0; k < loads; k++) {                                                       \
            columns[k] = job.base;                                                                 \
            if (rank + (uint32_t)k * threads < tile.count) {                                       \
                columns[k] =                                                                       \
                    (type)ferry_detail_load_once(its_columns + k * threads, sizeof(type));         \
                stage_value(products + k * threads, its_values + k * threads, policy);             \
            }                                                                                      \
        }                                                                                          \
        note_ends(it, job, own, tile);                                                             \
        if (tile.count == 0) {                                                                     \
            return true;                                                                           \
        }                                                                                          \
        FERRY_DETAIL_UNROLL                                                                        \
        for (size_t k = 0; k < loads; k++) {                                                       \
            type column = columns[k] - job.base;                                                   \
            greatest = __builtin_elementwise_max(greatest, column);                                \
            column = __builtin_elementwise_min(column, last);                                      \
            x[k] = ferry_load_cached((const number *)job.x + column);                              \
        }                                                                                          \
        ferry_detail_await_staged();                                                               \
        FERRY_DETAIL_UNROLL                                                                        \
        for (size_t k = 0; k < loads; k++) {                                                       \
            products[k * threads] = times(products[k * threads], x[k]);                            \
        }                                                                                          \
        return greatest <= last;                                                                   \
    }
DEFINE_MULTIPLY(multiply_narrow, uint32_t)
DEFINE_MULTIPLY(multiply_wide, uint64_t)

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
FERRY_DETAIL_INLINE bool sum_rows(ferry_item it, product job, space *own, extent tile) {
    uint32_t spare =
        (uint32_t)(__builtin_clz((tile.parts - (tile.parts > 0)) | 1) - __builtin_clz(threads - 1));
    uint32_t shift =
        tile.parts > threads
            ? 0
            : ferry_detail_min_u32(spare, (uint32_t)__builtin_ctz(ferry_warp_width(it)));
    const multiplier alpha = value_of(job.alpha), beta = value_of(job.beta);
    uint32_t rank = ferry_local_rank(it), lanes = 1U << shift;
    bool are_good = true;
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t turn = rank; (turn - ferry_lane(it)) >> shift < tile.parts; turn += threads) {
        uint32_t part = turn >> shift, begin = 0, end = 0;
        if (part < tile.parts) {
            begin = own->ends[part], end = own->ends[part + 1];
        }
        if (begin > end || end > tile.count) {
            are_good = false;
            begin = end = 0;
        }
        number sum = sum_row(it, own, begin, end, lanes);
        if ((rank & (lanes - 1)) != 0 || part >= tile.parts) {
            continue;
        }
        if (part == tile.ended) {
            own->trailing = sum;
        } else if (part == 0 && tile.is_continued) {
            own->leading = sum;
        } else {
            write_row(job, tile.first_row + part, sum, alpha, beta);
        }
    }
    return are_good;
}

/* For the first warp, which passes on the last row's part, and finishes the first row. */
FERRY_DETAIL_INLINE void join_cut_rows(ferry_item it, product job, const space *own,
                                       ferry_detail_lookback lookback, extent tile) {
    bool ends_it = tile.is_continued && tile.ended > 0;
    carry last = {.has_start = !tile.is_continued || ends_it};
    if (tile.parts > tile.ended) {
        last.sum = own->trailing;
    }
    lookback.horizon = ends_it ? own->first_tile : lookback.tile;
    carry before = FERRY_DETAIL_MY(look_back)(it, lookback, last);
    if (ends_it && ferry_lane(it) == 0) {
        number leading = own->leading;
        write_row(job, tile.first_row, plus(before.sum, leading), value_of(job.alpha),
                  value_of(job.beta));
    }
}
#undef FERRY_NAME

FERRY_DETAIL_INLINE void multiply_on_groups(ferry_item it, product job) {
    space *own = (space *)ferry_dynamic_shared(it);
    ferry_detail_lookback lookback =
        ferry_detail_lookback_begin(it, job.carries, ferry_group_id(it, 0), job.tiles);
    extent tile;
    bool are_offsets_good = find_extent(it, job, own, &tile);
    bool are_columns_good = job.column_bytes == sizeof(uint32_t)
                                ? multiply_narrow(it, job, own, tile)
                                : multiply_wide(it, job, own, tile);
    ferry_barrier(it);
    are_offsets_good &= sum_rows(it, job, own, tile);
    if (tile.is_continued || tile.parts > tile.ended) {
        ferry_barrier(it);
    }
    if (ferry_warp_id(it) == 0) {
        join_cut_rows(it, job, own, lookback, tile);
    }
    if (!are_offsets_good || !are_columns_good) {
        ferry_detail_raise(are_offsets_good ? job.column_error : job.offsets_error);
    }
}
FERRY_DETAIL_RESIDENT_KERNEL(threads, FERRY_DETAIL_CSR_RESIDENT_THREADS, multiply_on_groups,
                             product);

/* A search holds its group up, so a launch of its own pays once groups have to wait their turn. */
static void add_gpu_steps(ferry_detail_builder *builder, product job) {
    enum { most_for_a_unit = 2 * FERRY_DETAIL_CSR_RESIDENT_THREADS / threads };
    job.tiles = ferry_detail_divide_up(job.rows + job.nonzeros, gpu_step);
    if (job.tiles > (size_t)most_for_a_unit * builder->compute_units) {
        job.cuts = (uintptr_t)ferry_detail_builder_scratch(builder, job.tiles + 1, sizeof(cut));
        FERRY_DETAIL_ADD_GPU_STEP(builder, cut_on_groups, job, job.tiles / cutting_threads + 1, 0);
    }
    job.carries = ferry_detail_builder_tile_status(builder, job.tiles, sizeof(carry));
    FERRY_DETAIL_ADD_GPU_STEP(builder, multiply_on_groups, job, job.tiles, sizeof(space));
}

#endif
