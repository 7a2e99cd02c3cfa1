/* Transposes a column-major matrix through tiles in shared memory, so that neighbouring items read
 * neighbouring elements, and write neighbouring elements too. */
#ifndef EXAMPLES_TRANSPOSE_H
#define EXAMPLES_TRANSPOSE_H

#include "tiles.h"

#include <ferry/ferry.h>

/* A group moves one square tile, a few of its columns at a time. */
enum { transpose_tile = 64, transpose_columns = 4 };

static inline void transpose_tiles(ferry_item it, float *restrict out, const float *restrict in,
                                   size_t rows, size_t cols) {
    /* The spare element puts each element of a row in a different bank. */
    FERRY_SHARED float tile[transpose_tile][transpose_tile + 1];
    unsigned x = (unsigned)ferry_local_id(it, 0);
    unsigned y = (unsigned)ferry_local_id(it, 1);
    size_t row = ferry_group_id(it, 0) * transpose_tile;
    size_t col = ferry_group_id(it, 1) * transpose_tile;
    unsigned height = within_tile(rows - row, transpose_tile);
    unsigned width = within_tile(cols - col, transpose_tile);

    size_t from = row + x + (col + y) * rows;
#pragma unroll
    for (unsigned j = 0; j < transpose_tile; j += transpose_columns) {
        if (x < height && y + j < width) {
            tile[y + j][x] = in[from + j * rows];
        }
    }
    ferry_barrier(it);
    size_t to = col + x + (row + y) * cols;
#pragma unroll
    for (unsigned j = 0; j < transpose_tile; j += transpose_columns) {
        if (x < width && y + j < height) {
            out[to + j * cols] = tile[x][y + j];
        }
    }
}
FERRY_GROUP_KERNEL(transpose_tiles, float *, const float *, size_t, size_t);

/* `in` is rows x cols, and `out` is cols x rows. */
static inline ferry_status transpose(ferry_queue *queue, float *out, const float *in, size_t rows,
                                     size_t cols) {
    /* An item that has nothing to read may have something to write, so all groups are whole. */
    ferry_range groups =
        ferry_range_2d(tiles_in(rows, transpose_tile), tiles_in(cols, transpose_tile));
    ferry_range shape = ferry_range_2d(transpose_tile, transpose_columns);
    return transpose_tiles_launch(queue, ferry_range_groups(groups, shape), out, in, rows, cols);
}

#endif
