#include "common/scalar.h"

#include <ferry/detail/algo/common/offsets.h>

ferry_detail_array ferry_detail_take_offsets(ferry_detail_builder *builder,
                                             ferry_detail_offsets *offsets, size_t n,
                                             size_t segments) {
    if (offsets->type == ferry_detail_type_none ||
        (offsets->length != 0 && offsets->address != 0)) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "the segments are given twice; make offsets NULL if an option "
                                  "gives them");
    } else if (offsets->length == 0) {
        size_t size = ferry_type_size(offsets->type);
        return (ferry_detail_array){"offsets", (const void *)offsets->address, size, size};
    } else if (segments > n / offsets->length) {
        ferry_detail_builder_fail(builder, FERRY_ERR_BOUNDS,
                                  "%zu segments of options.length %zu pass n, which is %zu",
                                  segments, offsets->length, n);
    }
    offsets->type = ferry_detail_type_u64;
    return (ferry_detail_array){.alignment = 1};
}
