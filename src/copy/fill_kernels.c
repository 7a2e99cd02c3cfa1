#include "copy/fill_kernels.h"

#include "core/fill.h"
#include "launch/geometry.h"

#include <ferry/detail/item.h>
#include <string.h>

enum { serial_below_bytes = 256 << 10 };

ferry_status ferry_prepare_pattern(ferry_command **command, ferry_launch_request request, void *dst,
                                   size_t bytes, const void *value, size_t period) {
    ferry_pattern_job job = {.begin = (uintptr_t)dst, .end = (uintptr_t)dst + bytes};
    uint8_t rotated[ferry_pattern_bytes];
    for (size_t byte = 0; byte < sizeof rotated; byte++) {
        rotated[byte] = ((const uint8_t *)value)[(byte - job.begin) % period];
    }
    memcpy(&job.value, rotated, sizeof job.value);
    size_t first_pack = job.begin / sizeof job.value;
    request.kernel = ferry_pattern_kernel();
    request.arguments = &job;
    request.addresses[0] = dst;
    request.serial_below = serial_below_bytes / sizeof job.value;
    request.range = ferry_range_1d(ferry_detail_divide_up(job.end, sizeof job.value) - first_pack);
    request.range.offset[0] = first_pack;
    return ferry_launch_prepare(command, &request);
}

ferry_status ferry_prepare_repeat(ferry_command **command, ferry_launch_request request, void *dst,
                                  size_t bytes, size_t period) {
    size_t alignment = (size_t)1 << __builtin_ctzl((uintptr_t)dst | period | sizeof(uint64_t));
    size_t word_bytes = alignment >= sizeof(uint32_t) ? alignment : 1;
    ferry_divider divider = ferry_divider_for(period / word_bytes, 64);
    const ferry_repeat_job job = {
        (uintptr_t)dst,
        {.size = period / word_bytes, .magic = divider.magic, .shift = divider.shift},
        word_bytes};
    request.kernel = ferry_repeat_kernel();
    request.arguments = &job;
    request.addresses[0] = dst;
    request.serial_below = serial_below_bytes / sizeof(uint64_t);
    request.range = ferry_range_1d((bytes - period) / word_bytes);
    request.range.offset[0] = period / word_bytes;
    return ferry_launch_prepare(command, &request);
}
