/* Runs one piece of a launch on a CPU device or the host. Only the team worker may call it. */
#ifndef FERRY_LAUNCH_CPU_H
#define FERRY_LAUNCH_CPU_H

#include <ferry/detail/launch.h>

/* As they were when the launch was enqueued. */
typedef struct ferry_cpu_options {
    size_t threads, stack_bytes;
    uint32_t warp_width;
} ferry_cpu_options;

/* `args` begins with the piece's grid. */
ferry_status ferry_run_on_cpu(const char *call, const ferry_device *device,
                              const ferry_detail_kernel *kernel, const void *args,
                              size_t shared_bytes, const ferry_cpu_options *options);

#endif
