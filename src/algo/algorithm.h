/* What the host sides of all algorithms share. */
#ifndef FERRY_ALGO_ALGORITHM_H
#define FERRY_ALGO_ALGORITHM_H

#include "queue/command.h"

#include <ferry/detail/algo/runtime.h>

/* Whether a device runs an algorithm's group kernel, or else its loops. */
bool ferry_uses_groups(const ferry_device *device);

/* Checks a pointer to elements: not NULL, and aligned. */
ferry_status ferry_check_pointer(const char *call, ferry_detail_array array);

/* Checks an array of `n` elements, which are at least one, for a kernel on `device`. */
ferry_status ferry_check_elements(const ferry_device *device, const char *call,
                                  ferry_detail_array array, size_t n);

/* Prepares whichever kernel the device runs, for `count` groups or items. `results`, if not NULL,
 * are two places that the packet has as integers. */
ferry_status ferry_algorithm_prepare(ferry_command **command, ferry_queue *queue,
                                     const ferry_detail_algorithm *algorithm, size_t count,
                                     const ferry_detail_array *results);

#endif
