#include "launch/geometry.h"

#include <ferry/detail/algo/common/box.h>

static ferry_detail_box_axis axis_of(const ferry_shape *shape, size_t dim) {
    ferry_divider divider = ferry_divider_for(shape->global[dim], 64);
    return (ferry_detail_box_axis){shape->global[dim], shape->offset[dim], divider.magic,
                                   divider.shift, (uint32_t)shape->local[dim]};
}

size_t ferry_detail_builder_read_range(ferry_detail_builder *builder, ferry_detail_box *box,
                                       const ferry_range *range) {
    ferry_shape shape = {0};
    if (builder->status == FERRY_OK) {
        builder->status =
            ferry_read_range(&shape, builder->name, ferry_queue_device(builder->queue), range,
                             ferry_safe_group_size);
    }
    if (builder->status != FERRY_OK || shape.items == 0) {
        return 0;
    }
    *box = (ferry_detail_box){axis_of(&shape, 0), axis_of(&shape, 1), axis_of(&shape, 2)};
    return shape.items;
}
