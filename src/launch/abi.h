/* libomptarget's private interface. Ferry sees it through the linker's --wrap. */
#ifndef FERRY_LAUNCH_ABI_H
#define FERRY_LAUNCH_ABI_H

#include "backend/device.h"
#include "core/region_facts.h"

enum { ferry_known_arguments_version = __clang_major__ >= 23 ? 5 : 3 };

/* What Clang passes to launch a region. */
typedef struct ferry_kernel_arguments {
    uint32_t version, count;
    void **bases, **values;
    const int64_t *sizes, *types;
    void **names, **mappers;
    uint64_t iterations, flags;
    int32_t teams[3], threads[3]; /* 0 where no clause says */
    uint32_t shared_bytes;
} ferry_kernel_arguments;

/* Calls `function`, and has the launch that it makes go to `take` and no further. */
typedef void ferry_launch_taker(void *context, int64_t device, const void *region,
                                const ferry_kernel_arguments *arguments);
void ferry_intercept_launch(void (*function)(void *context), ferry_launch_taker *take,
                            void *context);

/* For the wrapper of launches. Returns whether this one has been taken in that way. */
bool ferry_is_intercepted(int64_t device, const void *region,
                          const ferry_kernel_arguments *arguments);

ferry_entry_point ferry_find_entry_point(const ferry_detail_kernel *kernel,
                                         const ferry_device *gpu);

#endif
