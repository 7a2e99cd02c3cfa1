#include "device/device.h"
#include "launch/kernel.h"

#include <ferry/detail/algo/common/shared_limit.h>
#include <ferry/detail/item.h>

size_t ferry_detail_shared_limit(const ferry_detail_builder *builder, ferry_detail_kernel *kernel,
                                 size_t most) {
    if (builder->status != FERRY_OK) {
        return most;
    }
    const ferry_device *device = ferry_queue_device(builder->queue);
    const ferry_gpu_kernel *on_gpu =
        device->kind == FERRY_DEVICE_GPU ? ferry_kernel_on(builder->name, kernel, device) : NULL;
    /* A queue's limit is higher than the device's only for a kernel that goes on its stream. */
    bool can_use_stream = on_gpu != NULL && on_gpu->fallback_reason[0] == '\0';
    size_t limit = can_use_stream ? builder->max_shared_bytes : device->max_shared_bytes;
    size_t own = on_gpu != NULL ? on_gpu->loaded.static_shared_bytes : 0;
    limit = ferry_detail_min_size(limit, most);
    return limit - ferry_detail_min_size(limit, own);
}
