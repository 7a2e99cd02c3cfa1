/* Multiplies column-major matrices. A group computes a square tile of the product from slices that
 * it keeps in shared memory, and each item holds a patch of that tile in registers. */
#ifndef EXAMPLES_MATMUL_H
#define EXAMPLES_MATMUL_H

#include "tiles.h"

#include <ferry/ferry.h>

enum {
    matmul_side = 16, /* of a group, and the depth of a slice */
    matmul_patch = 4,
    matmul_tile = matmul_side * matmul_patch
};

static inline void matmul_tiles(ferry_item it, float *restrict c, const float *restrict a,
                                const float *restrict b, size_t m, size_t n, size_t k) {
    /* The alignment lets a GPU read four elements at once. */
    FERRY_SHARED _Alignas(16) float a_slice[matmul_side][matmul_tile];
    FERRY_SHARED _Alignas(16) float b_slice[matmul_tile][matmul_side];
    unsigned x = (unsigned)ferry_local_id(it, 0);
    unsigned y = (unsigned)ferry_local_id(it, 1);
    size_t row = ferry_group_id(it, 0) * matmul_tile;
    size_t col = ferry_group_id(it, 1) * matmul_tile;
    unsigned height = within_tile(m - row, matmul_tile);
    unsigned width = within_tile(n - col, matmul_tile);

    float sums[matmul_patch][matmul_patch] = {0};
    for (size_t first = 0; first < k; first += matmul_side) {
        /* Beyond the edges of `a` and `b`, the slices hold zeros. */
        unsigned depth = within_tile(k - first, matmul_side);
        size_t in_a = row + x + (first + y) * m;
        size_t in_b = first + x + (col + y) * k;
        for (unsigned j = 0; j < matmul_tile; j += matmul_side) {
            a_slice[y][x + j] = x + j < height && y < depth ? a[in_a + j] : 0;
            b_slice[y + j][x] = x < depth && y + j < width ? b[in_b + j * k] : 0;
        }
        ferry_barrier(it);
#pragma unroll
        for (size_t p = 0; p < matmul_side; p++) {
            for (size_t j = 0; j < matmul_patch; j++) {
                for (size_t i = 0; i < matmul_patch; i++) {
                    sums[j][i] +=
                        a_slice[p][(size_t)x * matmul_patch + i] * b_slice[y + j * matmul_side][p];
                }
            }
        }
        /* No item may load the next slices while another still reads these. */
        ferry_barrier(it);
    }

#pragma unroll
    for (unsigned at = 0; at < matmul_patch * matmul_patch; at++) {
        unsigned i = at % matmul_patch, down = x * matmul_patch + i;
        unsigned j = at / matmul_patch, across = y + j * matmul_side;
        if (down < height && across < width) {
            c[row + down + (col + across) * m] = sums[j][i];
        }
    }
}
FERRY_GROUP_KERNEL(matmul_tiles, float *, const float *, const float *, size_t, size_t, size_t);

/* c = a b, where `a` is m x k and `b` is k x n. */
static inline ferry_status matmul(ferry_queue *queue, float *c, const float *a, const float *b,
                                  size_t m, size_t n, size_t k) {
    /* Items beyond the edge of `c` still load their part of each slice, so all groups are whole. */
    ferry_range groups = ferry_range_2d(tiles_in(m, matmul_tile), tiles_in(n, matmul_tile));
    ferry_range shape = ferry_range_2d(matmul_side, matmul_side);
    return matmul_tiles_launch(queue, ferry_range_groups(groups, shape), c, a, b, m, n, k);
}

#endif
