/* Refuses a launch that could not work, before anything is enqueued. */
#ifndef FERRY_LAUNCH_CHECK_H
#define FERRY_LAUNCH_CHECK_H

#include "launch/geometry.h"
#include "launch/kernel.h"
#include "launch/launch.h"

/* What the checks found out on the way. */
typedef struct ferry_checked_launch {
    ferry_shape shape;
    const ferry_detail_layout *layout;
    const ferry_gpu_kernel *on_gpu; /* NULL unless it was needed */
    bool on_stream;
    const char *fallback_reason; /* if the queue's stream would take other kernels */
} ferry_checked_launch;

ferry_status ferry_check_launch(ferry_checked_launch *checked, const ferry_launch_request *request);

#endif
