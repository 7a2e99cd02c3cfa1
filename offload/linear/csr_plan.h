/* How a sparse product is cut into tiles.
 *
 * Its work is a path that takes each row's entries and then the row's end, so entry k of row r is
 * at r + k. Each tile has an equal part of that path. */
#ifndef FERRY_OFFLOAD_LINEAR_CSR_PLAN_H
#define FERRY_OFFLOAD_LINEAR_CSR_PLAN_H

#include "common/address.h"
#include "linear/number.h"

#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/algo/common/offsets.h>
#include <ferry/detail/arch/tuning/sparse.h>

typedef struct product {
    uintptr_t y, x, values, columns;
    ferry_detail_offsets offsets;
    size_t rows, nonzeros, tiles;
    size_t column_limit;
    uintptr_t carries; /* a tile status array, or on a CPU two numbers for each tile */
    uintptr_t cuts;    /* at the start of each tile and at the end, or 0 if tiles find their own */
    uint32_t column_bytes, base;
    ferry_factor alpha, beta;
    ferry_detail_kernel_error column_error, offsets_error;
} product;

/* A place on the path. `entry` is beyond `row_begin` if the row is cut there. */
typedef struct cut {
    size_t row, row_begin, entry;
} cut;

FERRY_DETAIL_INLINE size_t offset_of(product job, size_t row) {
    return ferry_detail_offset_at(job.offsets, row) - job.base;
}

/* Read as unsigned, a negative column is beyond the limit. */
FERRY_DETAIL_INLINE size_t column_of(product job, size_t entry, uint32_t column_bytes) {
    return column_bytes == sizeof(uint32_t) ? AT(uint32_t, job.columns, entry) - job.base
                                            : AT(uint64_t, job.columns, entry) - job.base;
}

FERRY_DETAIL_INLINE bool has_begun(product job, size_t row, size_t place) {
    return offset_of(job, row) <= place - row;
}

/* `row` is the last that has begun at `place`. */
FERRY_DETAIL_INLINE cut cut_in(product job, size_t row, size_t place) {
    size_t begin = offset_of(job, row), entry = place - row;
    return (cut){row, begin, entry - begin <= FERRY_DETAIL_CSR_SLACK ? begin : entry};
}

/* Each round has several probes, whose loads overlap. */
FERRY_DETAIL_INLINE cut find_cut(product job, size_t place) {
    enum { probes = 3 };
    size_t row = 0, last = ferry_detail_min_size(job.rows, place);
    while (row < last) {
        size_t stride = (last - row) / (probes + 1) + 1, begun = 0;
        FERRY_DETAIL_UNROLL
        for (size_t k = 1; k <= probes; k++) {
            size_t probe = row + k * stride;
            bool is_begun = has_begun(job, ferry_detail_min_size(probe, last), place);
            begun += is_begun && probe <= last;
        }
        row += stride * begun;
        last = ferry_detail_min_size(last, row + stride - 1);
    }
    return cut_in(job, row, place);
}

FERRY_DETAIL_INLINE size_t place_of(product job, size_t tile, size_t step) {
    return ferry_detail_min_size(tile * step, job.rows + job.nonzeros);
}

/* Bad offsets give any cuts at all. If those of every tile pass, the tiles cover all the rows. */
FERRY_DETAIL_INLINE bool are_sound(product job, size_t tile, cut from, cut to, size_t step) {
    return from.row <= to.row && to.row - from.row <= step && from.row_begin <= from.entry &&
           from.entry <= to.entry && to.entry - from.entry <= step + FERRY_DETAIL_CSR_SLACK &&
           to.entry <= job.nonzeros && (tile > 0 || (from.row == 0 && from.row_begin == 0)) &&
           (to.row < job.rows ? tile + 1 < job.tiles : to.row_begin == job.nonzeros);
}

/* The tile that has the first entry of the row that is cut at `from`. */
FERRY_DETAIL_INLINE size_t first_tile_of(cut from, size_t tile, size_t step) {
    return ferry_detail_min_size((from.row + from.row_begin) / step, tile);
}

FERRY_DETAIL_INLINE void write_row(product job, size_t row, number sum, multiplier alpha,
                                   multiplier beta) {
    if (is_zero(beta)) {
        AT(number, job.y, row) = scaled(alpha, sum);
    } else {
        number old = AT(number, job.y, row);
        AT(number, job.y, row) = combination(alpha, sum, beta, old);
    }
}

#endif
