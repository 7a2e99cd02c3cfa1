/* Says what a pointer is. */
#include "base/status.h"
#include "device/device.h"
#include "memory/registry.h"

#include <ferry/memory.h>

static ferry_memory_kind kind_of(const ferry_region *region) {
    if (region->freed) {
        return FERRY_MEMORY_FREED;
    }
    return region->pinned ? FERRY_MEMORY_PINNED : FERRY_MEMORY_DEVICE;
}

ferry_status ferry_pointer_get_properties(const void *pointer,
                                          ferry_pointer_properties *properties) {
    if (pointer == NULL || properties == NULL) {
        return ferry_fail_null(__func__, pointer == NULL ? "pointer" : "properties");
    }
    ferry_region region;
    if (!ferry_registry_find(&region, pointer, 1)) {
        *properties = (ferry_pointer_properties){.kind = FERRY_MEMORY_PAGEABLE,
                                                 .device = ferry_host_device()};
        return FERRY_OK;
    }
    *properties =
        (ferry_pointer_properties){.kind = kind_of(&region),
                                   .device = region.pinned ? ferry_host_device() : region.device,
                                   .base = region.begin,
                                   .bytes = region.bytes,
                                   .is_allocation = region.origin == ferry_origin_alloc};
    return FERRY_OK;
}
