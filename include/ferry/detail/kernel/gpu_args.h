/* An argument block as a GPU kernel's parameters: the near grid, the arguments, then the far grid.
 *
 * Each 64 bytes of parameters that a kernel reads delay it by 50 ns or more. So all that most
 * kernels need of the grid lies in the first 64, beside the driver's own. */
#ifndef FERRY_DETAIL_KERNEL_GPU_ARGS_H
#define FERRY_DETAIL_KERNEL_GPU_ARGS_H

#include <ferry/detail/kernel/launch_flags.h>
#include <ferry/detail/launch.h>

typedef struct ferry_detail_near_grid {
    uint64_t first_x;
    uint64_t first_y; /* a sized kernel has no y, and gets its first group here */
    uint64_t first_z;
    uint32_t extent_x, extent_y, extent_z;
    /* In a launch that has the piece's three dimensions, the threads that come before the first
     * item along x. Else ferry_detail_folded. */
    int16_t lead;
    uint16_t flags; /* see launch_flags.h */
} ferry_detail_near_grid;

enum { ferry_detail_folded = -1 };

/* In device memory, for each queue. It stops the kernels on a stream that follow a failed one. */
typedef struct __attribute__((aligned(8))) ferry_detail_stop_flag {
    uint32_t call; /* the number of the call that has found bad input, or 0 */
    uint32_t
        earlier; /* what that was before this replay, since a graph's calls keep their numbers */
} ferry_detail_stop_flag;

typedef struct ferry_detail_folding {
    uint32_t tile, tiles, magic, shift, reciprocal;
} ferry_detail_folding;

typedef struct ferry_detail_far_grid {
    ferry_detail_folding x, y;
    uint32_t tile_z, ragged;
    uint64_t first_group_x, first_group_y, first_group_z, global_x, global_y, global_z;
    uint32_t local_x, local_y, local_z;
    uint32_t call;      /* the number of the call that the kernel is part of, or 0 */
    uint64_t stop_flag; /* the address of a ferry_detail_stop_flag */
} ferry_detail_far_grid;

/* At least one, as C has no empty array. */
#define FERRY_DETAIL_ARGUMENT_WORDS(args_bytes)                                                    \
    ((args_bytes) > sizeof(ferry_detail_grid)                                                      \
         ? ((args_bytes) - sizeof(ferry_detail_grid)) / sizeof(uint64_t)                           \
         : 1)
#define FERRY_DETAIL_GPU_ARGS_WORDS(args_bytes)                                                    \
    ((sizeof(ferry_detail_near_grid) + sizeof(ferry_detail_far_grid)) / sizeof(uint64_t) +         \
     FERRY_DETAIL_ARGUMENT_WORDS(args_bytes))

FERRY_DETAIL_INLINE ferry_detail_near_grid ferry_detail_pack_near(const ferry_detail_grid *grid,
                                                                  bool sized, int32_t lead) {
    const ferry_detail_axis *x = &grid->x, *y = &grid->y, *z = &grid->z;
    ferry_detail_near_grid packed = {x->first_id,   sized ? x->first_group : y->first_id,
                                     z->first_id,   x->extent,
                                     y->extent,     z->extent,
                                     (int16_t)lead, 0};
    return packed;
}

FERRY_DETAIL_INLINE ferry_detail_folding ferry_detail_folding_of(const ferry_detail_axis *axis) {
    ferry_detail_folding folding = {axis->tile, axis->tiles, axis->tiles_magic, axis->tiles_shift,
                                    axis->tile_reciprocal};
    return folding;
}

FERRY_DETAIL_INLINE ferry_detail_far_grid ferry_detail_pack_far(const ferry_detail_grid *grid) {
    const ferry_detail_axis *x = &grid->x, *y = &grid->y, *z = &grid->z;
    ferry_detail_far_grid packed = {ferry_detail_folding_of(x),
                                    ferry_detail_folding_of(y),
                                    z->tile,
                                    z->ragged,
                                    x->first_group,
                                    y->first_group,
                                    z->first_group,
                                    x->global_size,
                                    y->global_size,
                                    z->global_size,
                                    x->local,
                                    y->local,
                                    z->local,
                                    0,
                                    0};
    return packed;
}

/* Every thread of a launch gets the same answer: only its own call can raise the flag meanwhile. */
FERRY_DETAIL_INLINE bool ferry_detail_is_stopped(ferry_detail_near_grid a,
                                                 ferry_detail_far_grid b) {
    uint32_t flags = a.flags;
    /* It also prevents a test of their whole word, which adds 4% to the shortest kernels. */
#ifdef __NVPTX__
    __asm__(FERRY_DETAIL_FLAGS_MARK : "+r"(flags));
#endif
    if (__builtin_expect((flags & ferry_detail_may_stop) == 0, 1)) {
        return false;
    }
    ferry_detail_stop_flag flag = *(const ferry_detail_stop_flag *)(uintptr_t)b.stop_flag;
    return flag.earlier != 0 || (flag.call != 0 && flag.call != b.call);
}

FERRY_DETAIL_INLINE ferry_detail_axis ferry_detail_unpack_axis(uint64_t global, uint64_t first_id,
                                                               uint64_t first_group,
                                                               uint32_t extent, uint32_t local,
                                                               ferry_detail_folding folding) {
    ferry_detail_axis axis = {global,
                              (global - 1) / local + 1,
                              first_id,
                              first_group,
                              extent,
                              local,
                              folding.tile,
                              folding.tiles,
                              folding.magic,
                              folding.shift,
                              folding.reciprocal,
                              0};
    return axis;
}

/* `size` is that of a sized kernel's groups. What a GPU never reads is left 0. */
FERRY_DETAIL_INLINE ferry_detail_grid ferry_detail_unpack_grid(ferry_detail_near_grid a,
                                                               ferry_detail_far_grid b,
                                                               bool cooperative, bool sized,
                                                               uint32_t size) {
    ferry_detail_folding z = {b.tile_z, 0, 0, 0, 0};
    uint32_t local_x = cooperative ? b.x.tile : b.local_x;
    ferry_detail_grid grid = {
        ferry_detail_unpack_axis(b.global_x, a.first_x, sized ? a.first_y : b.first_group_x,
                                 a.extent_x, sized ? size : local_x, b.x),
        ferry_detail_unpack_axis(b.global_y, a.first_y, b.first_group_y, a.extent_y,
                                 cooperative ? b.y.tile : b.local_y, b.y),
        ferry_detail_unpack_axis(b.global_z, a.first_z, b.first_group_z, a.extent_z,
                                 cooperative ? b.tile_z : b.local_z, z)};
    grid.z.ragged = b.ragged;
    return grid;
}

#endif
