/* The launches that offload/core/boxes.c prepares. Each completes a request that lacks only its
 * kernel and argument block. */
#ifndef FERRY_COPY_BOX_KERNELS_H
#define FERRY_COPY_BOX_KERNELS_H

#include "core/boxes.h"
#include "launch/launch.h"

ferry_status ferry_prepare_box(ferry_command **command, ferry_launch_request request,
                               const ferry_box_job *job);
ferry_status ferry_prepare_batch(ferry_command **command, ferry_launch_request request,
                                 const ferry_batch_job *job);
ferry_status ferry_prepare_transpose(ferry_command **command, ferry_launch_request request,
                                     const ferry_transpose_job *job);

#endif
