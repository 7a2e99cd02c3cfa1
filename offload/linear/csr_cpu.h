/* The sparse product on a CPU. The last thread to finish adds up the parts of the long rows. */
#ifndef FERRY_OFFLOAD_LINEAR_CSR_CPU_H
#define FERRY_OFFLOAD_LINEAR_CSR_CPU_H

#include "linear/csr_plan.h"

enum { cpu_step = FERRY_DETAIL_CSR_CPU_TILE };

/* What a tile has of the rows that are cut at its two ends. */
typedef struct tile_ends {
    number leading, trailing;
    cut from;
    bool ends_a_cut_row;
} tile_ends;

typedef struct cpu_product {
    product job;
    uintptr_t ticket;
} cpu_product;

FERRY_DETAIL_INLINE number sum_entries(product job, size_t begin, size_t end, uint32_t column_bytes,
                                       bool *are_columns_good) {
    number sum = {0};
    for (size_t entry = begin; entry < end; entry++) {
        size_t column = column_of(job, entry, column_bytes);
        if (__builtin_expect(column < job.column_limit, true)) {
            number value = AT(number, job.values, entry), x = AT(number, job.x, column);
            sum = plus(sum, times(value, x));
        } else {
            *are_columns_good = false;
        }
    }
    return sum;
}

FERRY_DETAIL_INLINE void multiply_tile(product job, tile_ends *ends, cut from, cut to,
                                       uint32_t column_bytes) {
    const multiplier alpha = value_of(job.alpha), beta = value_of(job.beta);
    bool are_columns_good = true;
    size_t begin = from.entry;
    for (size_t row = from.row; row < to.row; row++) {
        size_t end = offset_of(job, row + 1);
        if (end < begin || end > to.entry) {
            ferry_detail_raise(job.offsets_error);
            return;
        }
        number sum = sum_entries(job, begin, end, column_bytes, &are_columns_good);
        if (row == from.row && from.entry > from.row_begin) {
            *ends = (tile_ends){.leading = sum, .from = from, .ends_a_cut_row = true};
        } else {
            write_row(job, row, sum, alpha, beta);
        }
        begin = end;
    }
    ends->trailing = sum_entries(job, begin, to.entry, column_bytes, &are_columns_good);
    if (!are_columns_good) {
        ferry_detail_raise(job.column_error);
    }
}

FERRY_DETAIL_INLINE void join_long_rows(product job) {
    const tile_ends *ends = (const tile_ends *)job.carries;
    for (size_t tile = 0; tile < job.tiles; tile++) {
        if (ends[tile].ends_a_cut_row) {
            number sum = {0};
            for (size_t part = first_tile_of(ends[tile].from, tile, cpu_step); part < tile;
                 part++) {
                sum = plus(sum, ends[part].trailing);
            }
            write_row(job, ends[tile].from.row, plus(sum, ends[tile].leading), value_of(job.alpha),
                      value_of(job.beta));
        }
    }
}

FERRY_DETAIL_INLINE void multiply_on_cores(size_t begin, size_t end, cpu_product own) {
    const product job = own.job;
    cut to = find_cut(job, place_of(job, begin, cpu_step));
    for (size_t tile = begin; tile < end; tile++) {
        tile_ends *ends = (tile_ends *)job.carries + tile;
        *ends = (tile_ends){0};
        cut from = to;
        to = find_cut(job, place_of(job, tile + 1, cpu_step));
        if (!are_sound(job, tile, from, to, cpu_step)) {
            ferry_detail_raise(job.offsets_error);
        } else if (job.column_bytes == sizeof(uint32_t)) {
            multiply_tile(job, ends, from, to, sizeof(uint32_t));
        } else {
            multiply_tile(job, ends, from, to, sizeof(uint64_t));
        }
    }
    if (ferry_detail_finished_last(own.ticket, (uint32_t)(end - begin), (uint32_t)job.tiles)) {
        join_long_rows(job);
    }
}
FERRY_DETAIL_CPU_KERNEL(multiply_on_cores, cpu_product);

static void add_cpu_steps(ferry_detail_builder *builder, product job) {
    job.tiles = ferry_detail_divide_up(job.rows + job.nonzeros, cpu_step);
    job.carries = (uintptr_t)ferry_detail_builder_scratch(builder, job.tiles, sizeof(tile_ends));
    const cpu_product own = {job, (uintptr_t)ferry_detail_builder_workspace(builder).tickets};
    FERRY_DETAIL_ADD_CPU_STEP(builder, multiply_on_cores, own, job.tiles,
                              job.tiles * cpu_step < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
}

#endif
