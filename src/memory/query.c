/* Says what a pointer is, and takes what users say of one. */
#include "base/call.h"
#include "base/process.h"
#include "device/device.h"
#include "memory/describe.h"
#include "memory/foreign.h"

#include <ferry/debug.h>
#include <ferry/memory.h>

static ferry_memory_kind kind_of(const ferry_region *region) {
    if (region->freed) {
        return FERRY_MEMORY_FREED;
    }
    return region->pinned ? FERRY_MEMORY_PINNED : FERRY_MEMORY_DEVICE;
}

ferry_status ferry_pointer_get_properties(const void *pointer,
                                          ferry_pointer_properties *properties) {
    FERRY_CALL();
    if (pointer == NULL || properties == NULL) {
        return ferry_fail_null(__func__, pointer == NULL ? "pointer" : "properties");
    }
    if (ferry_check_process(__func__) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    ferry_region region;
    if (!ferry_find_memory(&region, pointer)) {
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

static ferry_status check_not_freed(const char *call, const void *pointer) {
    ferry_region region;
    if (pointer == NULL) {
        return ferry_fail_null(call, "pointer");
    }
    if (ferry_check_process(call) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    if (ferry_registry_find(&region, pointer, 1) && region.freed) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "pointer %p is in %s, which has been freed; pass live memory", pointer,
                          ferry_describe_region(&region).text);
    }
    return FERRY_OK;
}

ferry_status ferry_pointer_set_label(const void *pointer, const char *label) {
    FERRY_CALL();
    ferry_status status =
        label == NULL ? ferry_fail_null(__func__, "label") : check_not_freed(__func__, pointer);
    if (status == FERRY_OK) {
        ferry_registry_set_label(pointer, ferry_make_label(label));
    }
    return status;
}

ferry_status ferry_pointer_allow_sharing(const void *pointer) {
    FERRY_CALL();
    ferry_status status = check_not_freed(__func__, pointer);
    if (status == FERRY_OK) {
        ferry_registry_set_shared(pointer);
    }
    return status;
}
