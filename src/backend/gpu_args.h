/* Lays out a launch as the parameters of its kernel. */
#ifndef FERRY_BACKEND_GPU_ARGS_H
#define FERRY_BACKEND_GPU_ARGS_H

#include "backend/stream.h"

#include <ferry/detail/kernel/gpu_args.h>
#include <string.h>

static inline size_t ferry_argument_bytes(const ferry_detail_kernel *kernel) {
    return kernel->args_bytes - sizeof(ferry_detail_grid);
}

static inline uint32_t ferry_blocks_of(const ferry_detail_grid *grid) {
    return grid->x.tiles * grid->y.tiles * grid->z.tiles;
}

static inline uint32_t ferry_threads_of(const ferry_detail_grid *grid) {
    return grid->x.tile * grid->y.tile * grid->z.tile;
}

static inline uint16_t ferry_flags_of(const ferry_gpu_launch *launch) {
    uint32_t blocks = ferry_blocks_of(launch->grid);
    return (uint16_t)((launch->stop_flag != 0 ? ferry_detail_may_stop : 0) |
                      (blocks <= ferry_detail_most_small_groups ? ferry_detail_is_small : 0) |
                      (blocks >= ferry_detail_least_large_groups ? ferry_detail_is_large : 0));
}

/* `lead` is that of the near grid. */
static inline void ferry_write_gpu_args(uint64_t *words, const ferry_gpu_launch *launch,
                                        int32_t lead) {
    const ferry_detail_kernel *kernel = launch->kernel;
    ferry_detail_near_grid near_grid = ferry_detail_pack_near(launch->grid, kernel->sized, lead);
    ferry_detail_far_grid far_grid = ferry_detail_pack_far(launch->grid);
    near_grid.flags = ferry_flags_of(launch);
    far_grid.stop_flag = launch->stop_flag;
    far_grid.call = launch->call_number;
    uint64_t *arguments = words + (sizeof near_grid / sizeof *words);
    memcpy(words, &near_grid, sizeof near_grid);
    memcpy(arguments, launch->arguments, ferry_argument_bytes(kernel));
    memcpy(arguments + FERRY_DETAIL_ARGUMENT_WORDS(kernel->args_bytes), &far_grid, sizeof far_grid);
}

#endif
