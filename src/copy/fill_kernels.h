/* The launches of a flat fill. Each completes a request that has its call, queue and device. */
#ifndef FERRY_COPY_FILL_KERNELS_H
#define FERRY_COPY_FILL_KERNELS_H

#include "launch/launch.h"

enum { ferry_pattern_bytes = 16 };

/* Writes byte i of `dst` as byte i mod `period` of `value`. The period divides
 * ferry_pattern_bytes. */
ferry_status ferry_prepare_pattern(ferry_command **command, ferry_launch_request request, void *dst,
                                   size_t bytes, const void *value, size_t period);

/* Copies the first `period` bytes of `dst` over the rest, which is a multiple of them. */
ferry_status ferry_prepare_repeat(ferry_command **command, ferry_launch_request request, void *dst,
                                  size_t bytes, size_t period);

#endif
