#include "core/fill.h"

#include <ferry/detail/algo/common/support.h>

/* Each item has one aligned pack. Only the first and the last may be partly outside. */
static inline void write_pattern(ferry_item it, uintptr_t begin, uintptr_t end,
                                 ferry_pattern value) {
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
FERRY_DETAIL_DEFINE_KERNEL(independent, bare, 0, 0, write_pattern, write_pattern, uintptr_t,
                           uintptr_t, ferry_pattern);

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
FERRY_DETAIL_DEFINE_KERNEL(independent, bare, 0, 0, repeat_word, repeat_word, uintptr_t,
                           ferry_detail_box_axis, size_t);

ferry_detail_kernel *ferry_pattern_kernel(void) {
    return ferry_detail_write_pattern_kernel();
}

ferry_detail_kernel *ferry_repeat_kernel(void) {
    return ferry_detail_repeat_word_kernel();
}
