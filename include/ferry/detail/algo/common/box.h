/* A range, as an algorithm walks it by one index. */
#ifndef FERRY_DETAIL_ALGO_COMMON_BOX_H
#define FERRY_DETAIL_ALGO_COMMON_BOX_H

#include <ferry/detail/algo/common/builder.h>
#include <ferry/detail/item.h>

typedef struct ferry_detail_box_axis {
    uint64_t size, offset, magic; /* magic and shift divide by `size` */
    uint32_t shift, local;
} ferry_detail_box_axis;

typedef struct ferry_detail_box {
    ferry_detail_box_axis x, y, z;
} ferry_detail_box;

/* Checks a range, and returns its number of items. */
FERRY_DETAIL_API size_t ferry_detail_builder_read_range(ferry_detail_builder *builder,
                                                        ferry_detail_box *box,
                                                        const ferry_range *range);

FERRY_DETAIL_INLINE size_t ferry_detail_over_size(size_t n, ferry_detail_box_axis axis) {
    return ((size_t)(__extension__(unsigned __int128) n * axis.magic >> 64) + n) >> axis.shift;
}

FERRY_DETAIL_INLINE ferry_detail_coordinate ferry_detail_in_box(ferry_detail_box_axis axis,
                                                                size_t position) {
    size_t group = position / axis.local;
    ferry_detail_coordinate at = {axis.offset + position,
                                  position % axis.local,
                                  group,
                                  axis.size,
                                  ferry_detail_min_size(axis.local, axis.size - group * axis.local),
                                  ferry_detail_divide_up(axis.size, axis.local)};
    return at;
}

#endif
