/* Finds the item that a GPU thread or a CPU fiber is to run. */
#ifndef FERRY_DETAIL_KERNEL_LOCATE_H
#define FERRY_DETAIL_KERNEL_LOCATE_H

#include <ferry/detail/arch/arch.h>

FERRY_DETAIL_INLINE struct ferry_item ferry_detail_locate_fiber(ferry_detail_grid grid,
                                                                ferry_detail_cpu_work *work) {
    return ferry_detail_as_cooperative(
        ferry_detail_item(ferry_detail_in_group(grid.x, work->group_x, work->local_x),
                          ferry_detail_in_group(grid.y, work->group_y, work->local_y),
                          ferry_detail_in_group(grid.z, work->group_z, work->local_z), work),
        work->rank);
}

#if FERRY_DETAIL_ON_GPU

/* OpenMP launches a 1-D grid of 1-D blocks, which these unfold without dividing. A stream can spare
 * independent items that. */
typedef struct ferry_detail_triple {
    uint32_t x, y, z;
} ferry_detail_triple;

typedef struct ferry_detail_thread_item {
    struct ferry_item item;
    bool exists; /* not for the threads that overhang the range */
} ferry_detail_thread_item;

FERRY_DETAIL_INLINE uint32_t ferry_detail_over_tiles(uint32_t n, ferry_detail_axis axis) {
    return (ferry_detail_high_product(n, axis.tiles_magic) + n) >> axis.tiles_shift;
}

FERRY_DETAIL_INLINE ferry_detail_triple ferry_detail_unfold_block(ferry_detail_grid grid) {
    uint32_t n = ferry_detail_block();
    uint32_t yz = ferry_detail_over_tiles(n, grid.x);
    uint32_t z = ferry_detail_over_tiles(yz, grid.y);
    ferry_detail_triple block = {n - yz * grid.x.tiles, yz - z * grid.y.tiles, z};
    return block;
}

FERRY_DETAIL_INLINE ferry_detail_triple ferry_detail_unfold_thread(ferry_detail_grid grid) {
    uint32_t n = ferry_detail_thread();
    uint32_t yz = n * grid.x.tile_reciprocal >> ferry_detail_reciprocal_shift;
    uint32_t z = yz * grid.y.tile_reciprocal >> ferry_detail_reciprocal_shift;
    ferry_detail_triple thread = {n - yz * grid.x.tile, yz - z * grid.y.tile, z};
    return thread;
}

FERRY_DETAIL_INLINE ferry_detail_thread_item ferry_detail_locate_independent(ferry_detail_grid grid,
                                                                             int32_t lead) {
    uint32_t x = ferry_detail_position(0) - (uint32_t)lead, y = ferry_detail_position(1),
             z = ferry_detail_position(2);
    if (__builtin_expect(lead < 0, 0)) {
        ferry_detail_triple block = ferry_detail_unfold_block(grid);
        ferry_detail_triple thread = ferry_detail_unfold_thread(grid);
        x = block.x * grid.x.tile + thread.x;
        y = block.y * grid.y.tile + thread.y;
        z = block.z * grid.z.tile + thread.z;
    }
    ferry_detail_thread_item found = {ferry_detail_item_at(grid, x, y, z, NULL),
                                      x < grid.x.extent && y < grid.y.extent && z < grid.z.extent};
    return found;
}

FERRY_DETAIL_INLINE ferry_detail_thread_item ferry_detail_locate_sized(ferry_detail_grid grid,
                                                                       uint32_t size) {
    uint32_t block = ferry_detail_block(), rank = ferry_detail_thread();
    __builtin_assume(rank < size);
    ferry_detail_coordinate x = {grid.x.first_id + (block * size + rank),
                                 rank,
                                 grid.x.first_group + block,
                                 grid.x.global_size,
                                 size,
                                 grid.x.group_count};
    ferry_detail_coordinate beyond = {0, 0, 0, 1, 1, 1};
    ferry_detail_thread_item found = {
        ferry_detail_as_cooperative(ferry_detail_item(x, beyond, beyond, NULL), rank), true};
    return found;
}

/* An edge group is packed into the first threads of its block, so that its warps have no gaps. */
FERRY_DETAIL_INLINE ferry_detail_thread_item
ferry_detail_locate_cooperative(ferry_detail_grid grid) {
    ferry_detail_triple block = ferry_detail_unfold_block(grid);
    ferry_detail_triple thread = ferry_detail_unfold_thread(grid);
    uint32_t rank = ferry_detail_thread();
    bool exists = true;
    if (__builtin_expect(grid.z.ragged, 0)) {
        uint32_t nx = ferry_detail_local_size(grid.x, block.x);
        uint32_t ny = ferry_detail_local_size(grid.y, block.y);
        if (nx != grid.x.local || ny != grid.y.local) {
            thread.x = rank % nx;
            thread.y = rank / nx % ny;
            thread.z = rank / nx / ny;
        }
        exists = thread.z < ferry_detail_local_size(grid.z, block.z);
        if (!exists) {
            ferry_detail_leave();
        }
    }
    struct ferry_item it =
        ferry_detail_item(ferry_detail_in_group(grid.x, block.x, thread.x),
                          ferry_detail_in_group(grid.y, block.y, thread.y),
                          ferry_detail_in_group(grid.z, block.z, thread.z), NULL);
    ferry_detail_thread_item found = {ferry_detail_as_cooperative(it, rank), exists};
    return found;
}

#endif

#endif
