/* The kernels of ferry_fill(), and their arguments. Addresses are integers, since they are
 * checked. */
#ifndef FERRY_OFFLOAD_CORE_FILL_H
#define FERRY_OFFLOAD_CORE_FILL_H

#include <ferry/detail/algo/common/box.h>

/* Sixteen bytes, as an aligned pack holds them. */
typedef struct ferry_pattern {
    uint64_t low, high;
} ferry_pattern;

/* Item i writes what pack i of the address space has between `begin` and `end`. */
typedef struct ferry_pattern_job {
    uintptr_t begin, end;
    ferry_pattern value;
} ferry_pattern_job;

/* Item i copies word i mod `period` to word i. */
typedef struct ferry_repeat_job {
    uintptr_t begin;
    ferry_detail_box_axis period;
    size_t word_bytes;
} ferry_repeat_job;

ferry_detail_kernel *ferry_pattern_kernel(void);
ferry_detail_kernel *ferry_repeat_kernel(void);

#endif
