#include "launch/geometry.h"

#include <ferry/detail/algo/common/box.h>

static ferry_detail_box_axis axis_of(const ferry_shape *shape, size_t dim) {
    ferry_divider divider = ferry_divider_for(shape->global[dim], 64);
    return (ferry_detail_box_axis){shape->global[dim], shape->offset[dim], divider.magic,
                                   divider.shift, (uint32_t)shape->local[dim]};
}

size_t ferry_detail_batch_read_range(ferry_detail_batch *batch, ferry_detail_box *box,
                                     const ferry_range *range) {
    ferry_shape shape = {0};
    if (batch->status == FERRY_OK) {
        batch->status = ferry_read_range(&shape, batch->call, ferry_queue_device(batch->queue),
                                         range, ferry_safe_group_size);
    }
    if (batch->status != FERRY_OK || shape.items == 0) {
        return 0;
    }
    *box = (ferry_detail_box){axis_of(&shape, 0), axis_of(&shape, 1), axis_of(&shape, 2)};
    return shape.items;
}
