/* A packet as a GPU kernel's parameters: the near grid, the arguments, then the far grid.
 *
 * Each 64 bytes of parameters that a kernel reads cost a launch about 50 ns. So what most kernels
 * need of the grid is packed, and lies next to their arguments. */
#ifndef FERRY_DETAIL_WIRE_H
#define FERRY_DETAIL_WIRE_H

#include <ferry/detail/launch.h>

typedef struct ferry_detail_near_grid {
    uint64_t first_x;
    uint64_t first_y; /* a sized kernel has no y, and gets its first group here */
    uint64_t first_z;
    uint32_t extent_x, extent_y, extent_z;
    uint32_t tiles_x, tiles_y, magic_x, magic_y, reciprocal_x, reciprocal_y, tile_x, tile_y;
    uint8_t shift_x, shift_y;
    uint16_t tile_z; /* for a group kernel, its top bit says that the piece is ragged */
} ferry_detail_near_grid;

typedef struct ferry_detail_far_grid {
    uint64_t global_x, global_y, global_z, first_group_x, first_group_y, first_group_z;
    uint16_t local_x, local_y, local_z;
} ferry_detail_far_grid;

enum { ferry_detail_ragged_bit = 0x8000 };

/* At least one, as C has no empty array. */
#define FERRY_DETAIL_ARGUMENT_WORDS(packet_bytes)                                                  \
    ((packet_bytes) > sizeof(ferry_detail_grid)                                                    \
         ? ((packet_bytes) - sizeof(ferry_detail_grid)) / sizeof(uint64_t)                         \
         : 1)
#define FERRY_DETAIL_WIRE_WORDS(packet_bytes)                                                      \
    ((sizeof(ferry_detail_near_grid) + sizeof(ferry_detail_far_grid)) / sizeof(uint64_t) +         \
     FERRY_DETAIL_ARGUMENT_WORDS(packet_bytes))

FERRY_DETAIL_INLINE ferry_detail_near_grid ferry_detail_pack_near(const ferry_detail_grid *grid,
                                                                  bool cooperative, bool sized) {
    const ferry_detail_axis *x = &grid->x, *y = &grid->y, *z = &grid->z;
    ferry_detail_near_grid packed = {
        x->first_id,
        sized ? x->first_group : y->first_id,
        z->first_id,
        x->extent,
        y->extent,
        z->extent,
        x->tiles,
        y->tiles,
        x->tiles_magic,
        y->tiles_magic,
        x->tile_reciprocal,
        y->tile_reciprocal,
        x->tile,
        y->tile,
        (uint8_t)x->tiles_shift,
        (uint8_t)y->tiles_shift,
        (uint16_t)(z->tile | (cooperative && z->ragged != 0 ? ferry_detail_ragged_bit : 0))};
    return packed;
}

FERRY_DETAIL_INLINE ferry_detail_far_grid ferry_detail_pack_far(const ferry_detail_grid *grid) {
    const ferry_detail_axis *x = &grid->x, *y = &grid->y, *z = &grid->z;
    ferry_detail_far_grid packed = {x->global_size,     y->global_size,     z->global_size,
                                    x->first_group,     y->first_group,     z->first_group,
                                    (uint16_t)x->local, (uint16_t)y->local, (uint16_t)z->local};
    return packed;
}

FERRY_DETAIL_INLINE ferry_detail_axis ferry_detail_count_groups(ferry_detail_axis axis,
                                                                uint32_t local) {
    axis.local = local;
    axis.group_count = (axis.global_size - 1) / local + 1;
    return axis;
}

/* `size` is that of a sized kernel's groups. What a GPU never reads is left 0. */
FERRY_DETAIL_INLINE ferry_detail_grid ferry_detail_unpack_grid(ferry_detail_near_grid a,
                                                               ferry_detail_far_grid b,
                                                               bool cooperative, bool sized,
                                                               uint32_t size) {
    uint32_t tile_z = a.tile_z % ferry_detail_ragged_bit,
             ragged = a.tile_z / ferry_detail_ragged_bit;
    ferry_detail_axis x = {
        b.global_x, 0,         a.first_x,      sized ? a.first_y : b.first_group_x,
        a.extent_x, 0,         a.tile_x,       a.tiles_x,
        a.magic_x,  a.shift_x, a.reciprocal_x, 0};
    ferry_detail_axis y = {b.global_y, 0,         a.first_y, b.first_group_y, a.extent_y,     0,
                           a.tile_y,   a.tiles_y, a.magic_y, a.shift_y,       a.reciprocal_y, 0};
    ferry_detail_axis z = {b.global_z,
                           0,
                           a.first_z,
                           b.first_group_z,
                           a.extent_z,
                           0,
                           cooperative ? tile_z : a.tile_z,
                           0,
                           0,
                           0,
                           0,
                           ragged};
    uint32_t local_x = cooperative ? x.tile : b.local_x;
    ferry_detail_grid grid = {ferry_detail_count_groups(x, sized ? size : local_x),
                              ferry_detail_count_groups(y, cooperative ? y.tile : b.local_y),
                              ferry_detail_count_groups(z, cooperative ? z.tile : b.local_z)};
    return grid;
}

#endif
