/* Checks and reads the offsets of segments. */
#ifndef FERRY_DETAIL_ALGO_COMMON_OFFSETS_H
#define FERRY_DETAIL_ALGO_COMMON_OFFSETS_H

#include <ferry/detail/algo/common/support.h>
#include <ferry/detail/offsets.h>

/* A negative offset is beyond any array. */
FERRY_DETAIL_INLINE size_t ferry_detail_offset_at(ferry_detail_offsets offsets, size_t i) {
    if (offsets.type == ferry_detail_type_i32 || offsets.type == ferry_detail_type_u32) {
        uint32_t bits = ((const FERRY_DETAIL_GLOBAL uint32_t *)offsets.address)[i];
        return offsets.type == ferry_detail_type_i32 ? (size_t)(int32_t)bits : bits;
    }
    return offsets.length != 0 ? i * offsets.length
                               : ((const FERRY_DETAIL_GLOBAL size_t *)offsets.address)[i];
}

/* A template's offsets. `narrow` and `length` are its options. */
FERRY_DETAIL_GENERATED ferry_detail_offsets ferry_detail_choose_offsets(const size_t *offsets,
                                                                        const int32_t *narrow,
                                                                        size_t length) {
    ferry_detail_offsets chosen = narrow != NULL ? ferry_detail_offsets_of_int(narrow)
                                                 : ferry_detail_offsets_of_size(offsets);
    chosen.length = length;
    chosen.type = narrow != NULL && offsets != NULL ? ferry_detail_type_none : chosen.type;
    return chosen;
}

/* Refuses offsets that are given in two ways, or a length that does not fit. Returns their array,
 * for the caller to check, which has no name if they have a length. */
FERRY_DETAIL_API ferry_detail_array ferry_detail_take_offsets(ferry_detail_builder *builder,
                                                              ferry_detail_offsets *offsets,
                                                              size_t n, size_t segments);

#endif
