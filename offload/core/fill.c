/* The kernels of ferry_fill(). Addresses are integers here, since they have been checked. */
#include "copy/fill_kernels.h"
#include "launch/geometry.h"

#include <ferry/detail/algo/common/support.h>

enum { serial_below_bytes = 256 << 10 };

typedef struct pattern {
    uint64_t low, high; /* as an aligned pack holds it */
} pattern;

/* Each item has one aligned pack. Only the first and the last may be partly outside. */
static inline void write_pattern(ferry_item it, uintptr_t begin, uintptr_t end, pattern value) {
    uintptr_t pack = ferry_global_id(it, 0) * sizeof value;
    if (pack >= begin && pack + sizeof value <= end) {
        ferry_detail_move_pack((void *)pack, &value, sizeof value, true);
        return;
    }
    for (unsigned byte = 0; byte < sizeof value; byte++) {
        if (pack + byte >= begin && pack + byte < end) {
            *(uint8_t *)(pack + byte) =
                (uint8_t)((byte < 8 ? value.low : value.high) >> (8 * (byte % 8)));
        }
    }
}
FERRY_KERNEL(write_pattern, uintptr_t, uintptr_t, pattern);

static inline void repeat_word(ferry_item it, uintptr_t begin, ferry_detail_box_axis period,
                               size_t word_bytes) {
    size_t to = ferry_global_id(it, 0);
    size_t from = to - (ferry_detail_over_size(to, period) * period.size);
    if (word_bytes == sizeof(uint64_t)) {
        ((uint64_t *)begin)[to] = ((const uint64_t *)begin)[from];
    } else if (word_bytes == sizeof(uint32_t)) {
        ((uint32_t *)begin)[to] = ((const uint32_t *)begin)[from];
    } else {
        ((uint8_t *)begin)[to] = ((const uint8_t *)begin)[from];
    }
}
FERRY_KERNEL(repeat_word, uintptr_t, ferry_detail_box_axis, size_t);

ferry_status ferry_prepare_pattern(ferry_command **command, ferry_launch_request request, void *dst,
                                   size_t bytes, const void *value, size_t period) {
    uintptr_t begin = (uintptr_t)dst;
    uint8_t rotated[ferry_pattern_bytes];
    for (size_t byte = 0; byte < sizeof rotated; byte++) {
        rotated[byte] = ((const uint8_t *)value)[(byte - begin) % period];
    }
    pattern aligned;
    __builtin_memcpy(&aligned, rotated, sizeof aligned);
    const ferry_detail_write_pattern_args args = {ferry_detail_no_grid(), begin, begin + bytes,
                                                  aligned};
    request.kernel = ferry_detail_write_pattern_kernel();
    request.args = &args;
    request.addresses[0] = dst;
    request.serial_below = serial_below_bytes / sizeof aligned;
    request.range = ferry_range_1d(ferry_detail_divide_up(begin + bytes, sizeof aligned) -
                                   (begin / sizeof aligned));
    request.range.offset[0] = begin / sizeof aligned;
    return ferry_launch_prepare(command, &request);
}

ferry_status ferry_prepare_repeat(ferry_command **command, ferry_launch_request request, void *dst,
                                  size_t bytes, size_t period) {
    size_t alignment = ferry_detail_pack_alignment((uintptr_t)dst | period);
    size_t word_bytes =
        alignment >= sizeof(uint32_t) ? ferry_detail_min_size(alignment, sizeof(uint64_t)) : 1;
    ferry_divider divider = ferry_divider_for(period / word_bytes, 64);
    const ferry_detail_repeat_word_args args = {
        ferry_detail_no_grid(),
        (uintptr_t)dst,
        {.size = period / word_bytes, .magic = divider.magic, .shift = divider.shift},
        word_bytes};
    request.kernel = ferry_detail_repeat_word_kernel();
    request.args = &args;
    request.addresses[0] = dst;
    request.serial_below = serial_below_bytes / sizeof(uint64_t);
    request.range = ferry_range_1d((bytes - period) / word_bytes);
    request.range.offset[0] = period / word_bytes;
    return ferry_launch_prepare(command, &request);
}
