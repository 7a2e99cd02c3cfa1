/* What an item knows about itself, and how it works that out from its place in a piece. */
#ifndef FERRY_DETAIL_ITEM_H
#define FERRY_DETAIL_ITEM_H

#include <ferry/detail/launch.h>

/* Everything is computed up front; the optimiser drops what a kernel does not ask for. There are no
 * arrays here, since Clang moves a GPU variable whose address is taken out of registers. */
typedef struct ferry_detail_coordinate {
    size_t global_id, local_id, group_id, global_size, local_size, group_count;
} ferry_detail_coordinate;

struct ferry_item {
    struct {
        ferry_detail_coordinate x, y, z;
        uint32_t rank, group_size;
        bool cooperative;
        ferry_detail_cpu_work *work;
        const char *caller; /* inside a collective: what a CPU reports as the item's place */
    } detail;
};

FERRY_DETAIL_INLINE uint32_t ferry_detail_min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

FERRY_DETAIL_INLINE size_t ferry_detail_min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

FERRY_DETAIL_INLINE size_t ferry_detail_divide_up(size_t a, size_t b) {
    return a / b + (a % b != 0);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_local_size(ferry_detail_axis axis, uint32_t group) {
    return ferry_detail_min_u32(axis.local, axis.extent - group * axis.local);
}

FERRY_DETAIL_INLINE ferry_detail_coordinate ferry_detail_in_group(ferry_detail_axis axis,
                                                                  uint32_t group, uint32_t local) {
    ferry_detail_coordinate at = {axis.first_id + (group * axis.local + local),
                                  local,
                                  axis.first_group + group,
                                  axis.global_size,
                                  ferry_detail_local_size(axis, group),
                                  axis.group_count};
    return at;
}

FERRY_DETAIL_INLINE ferry_detail_coordinate ferry_detail_in_piece(ferry_detail_axis axis,
                                                                  size_t position) {
    ferry_detail_coordinate at = ferry_detail_in_group(axis, (uint32_t)position / axis.local,
                                                       (uint32_t)position % axis.local);
    at.global_id = axis.first_id + position; /* the form that vectorises, with no division */
    return at;
}

FERRY_DETAIL_INLINE struct ferry_item ferry_detail_item(ferry_detail_coordinate x,
                                                        ferry_detail_coordinate y,
                                                        ferry_detail_coordinate z,
                                                        ferry_detail_cpu_work *work) {
    uint32_t rank =
        (uint32_t)(x.local_id + x.local_size * (y.local_id + y.local_size * z.local_id));
    uint32_t group_size = (uint32_t)(x.local_size * y.local_size * z.local_size);
    struct ferry_item it = {{x, y, z, rank, group_size, false, work, NULL}};
    return it;
}

FERRY_DETAIL_INLINE struct ferry_item ferry_detail_item_at(ferry_detail_grid grid, size_t x,
                                                           size_t y, size_t z,
                                                           ferry_detail_cpu_work *work) {
    return ferry_detail_item(ferry_detail_in_piece(grid.x, x), ferry_detail_in_piece(grid.y, y),
                             ferry_detail_in_piece(grid.z, z), work);
}

FERRY_DETAIL_INLINE struct ferry_item ferry_detail_as_cooperative(struct ferry_item it,
                                                                  uint32_t rank) {
    it.detail.rank = rank;
    it.detail.cooperative = true;
    return it;
}

FERRY_DETAIL_INLINE ferry_detail_coordinate ferry_detail_dimension(struct ferry_item it,
                                                                   unsigned dim) {
    ferry_detail_coordinate beyond = {0, 0, 0, 1, 1, 1};
    if (dim == 0) {
        return it.detail.x;
    }
    if (dim == 1) {
        return it.detail.y;
    }
    return dim == 2 ? it.detail.z : beyond;
}

/* Walks a span of a box's items one row at a time, so that the loop over x can be vectorised. */
typedef struct ferry_detail_row {
    size_t x_begin, x_end, y, z, left;
} ferry_detail_row;

FERRY_DETAIL_INLINE ferry_detail_row ferry_detail_first_row(size_t nx, size_t ny, size_t begin,
                                                            size_t end) {
    size_t x = begin % nx;
    ferry_detail_row row = {x, ferry_detail_min_size(nx, x + (end - begin)), begin / nx % ny,
                            begin / nx / ny, end - begin};
    return row;
}

FERRY_DETAIL_INLINE ferry_detail_row ferry_detail_next_row(size_t nx, size_t ny,
                                                           ferry_detail_row row) {
    row.left -= row.x_end - row.x_begin;
    row.x_begin = 0;
    row.x_end = ferry_detail_min_size(nx, row.left);
    if (++row.y == ny) {
        row.y = 0;
        row.z++;
    }
    return row;
}

#endif
