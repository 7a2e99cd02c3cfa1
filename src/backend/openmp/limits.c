#include "backend/openmp/limits.h"

#include "backend/gpu_args.h"
#include "backend/run.h"

#include <omp.h>

static void launch_with_no_items(const ferry_device *device, const ferry_detail_kernel *kernel,
                                 void *answer) {
    const ferry_detail_near_grid near_grid = {.may_stop = ferry_detail_asks_for_limits};
    const ferry_detail_far_grid far_grid = {.stop_flag = (uintptr_t)answer};
    uint64_t words[ferry_detail_max_args_words] = {0};
    ferry_write_grids(words, kernel, &near_grid, &far_grid);
    size_t threads = kernel->max_group_size != 0 ? kernel->max_group_size : device->max_group_size;
    kernel->gpu_region(
        &(ferry_detail_gpu_launch){device->omp_number, 1, (uint32_t)threads, 0, words});
}

bool ferry_ask_kernel_for_limits(ferry_loaded_kernel *loaded, const ferry_device *device,
                                 const ferry_detail_kernel *kernel,
                                 const ferry_entry_point *entry) {
    (void)entry;
    *loaded = (ferry_loaded_kernel){.obstacle = "it does not tell its limits"};
    if (!FERRY_DETAIL_HAVE_PLAIN_GPUS) {
        return true;
    }
    const ferry_device host = {.kind = FERRY_DEVICE_HOST, .omp_number = omp_get_initial_device()};
    ferry_detail_kernel_limits limits = {0};
    const ferry_copy_side here = {.device = &host, .pointer = &limits};
    ferry_copy_side there = {.device = device};
    if (device->backend->allocate(&there.pointer, device, sizeof limits, false) != NULL) {
        return false;
    }
    if (ferry_copy_now(there, here, sizeof limits)) {
        launch_with_no_items(device, kernel, there.pointer);
        (void)ferry_copy_now(here, there, sizeof limits);
    }
    device->backend->free(device, there.pointer, false);
    if (limits.max_group_size != 0) {
        *loaded = (ferry_loaded_kernel){.max_group_size = limits.max_group_size,
                                        .static_shared_bytes = limits.static_shared_bytes};
    }
    return true;
}
