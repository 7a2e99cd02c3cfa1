#include "memory/foreign.h"

#include "backend/run.h"
#include "base/call.h"
#include "base/process.h"
#include "device/device.h"
#include "memory/openmp.h"

bool ferry_find_foreign(ferry_region *found, const void *pointer) {
    ferry_device *gpu = ferry_first_gpu();
    ferry_memory_class memory = gpu != NULL && gpu->backend->classify != NULL
                                    ? gpu->backend->classify(gpu, pointer)
                                    : (ferry_memory_class){0};
    if (memory.kind == ferry_class_pageable) {
        return ferry_find_openmp_memory(found, pointer);
    }
    bool pinned = memory.kind == ferry_class_pinned;
    *found = (ferry_region){.begin = memory.begin,
                            .bytes = memory.bytes,
                            .device = pinned ? gpu : memory.device,
                            .origin = ferry_origin_foreign,
                            .pinned = pinned};
    return true;
}

bool ferry_find_memory(ferry_region *found, const void *pointer) {
    return ferry_registry_find(found, pointer, 1) || ferry_find_foreign(found, pointer);
}

ferry_status ferry_check_extent(size_t *bytes, const char *call, const void *pointer, size_t count,
                                size_t elem_size) {
    if (ferry_check_process(call) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    ferry_status status = ferry_checked_bytes(bytes, call, count, elem_size);
    if (status == FERRY_OK && *bytes > UINTPTR_MAX - (uintptr_t)pointer) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "count %zu at %p overflows; check for a negative size", count, pointer);
    }
    return status;
}

ferry_mapping_state ferry_mapping_of(const ferry_device *device, const void *host, size_t bytes) {
    const char *first = ferry_mapped_on(device, host);
    const char *last = ferry_mapped_on(device, (const char *)host + (bytes - 1));
    if (first == NULL && last == NULL) {
        return ferry_unmapped;
    }
    return first != NULL && (uintptr_t)last - (uintptr_t)first == bytes - 1 ? ferry_wholly_mapped
                                                                            : ferry_partly_mapped;
}

void (*_Atomic ferry_before_giving_twin)(int omp_number, const void *host);

static void *twin_to_give(const ferry_device *device, const void *host) {
    void (*before)(int, const void *) = ferry_before_giving_twin;
    if (before != NULL) {
        before(device->omp_number, host);
    }
    return ferry_mapped_on(device, host);
}

void *ferry_view_mapping(const char *call, ferry_device *device, const void *host, size_t bytes) {
    ferry_region view = {.begin = twin_to_give(device, host),
                         .bytes = bytes,
                         .device = device,
                         .origin = ferry_origin_view,
                         .underlying = (void *)host};
    return ferry_registry_add(call, view) == FERRY_OK ? view.begin : NULL;
}

void *ferry_mapped(ferry_queue *queue, const void *host, size_t count, size_t elem_size) {
    FERRY_CALL();
    size_t bytes = 0;
    if (queue == NULL || host == NULL) {
        (void)ferry_fail_null(__func__, queue == NULL ? "queue" : "host");
        return NULL;
    }
    if (ferry_check_extent(&bytes, __func__, host, count, elem_size) != FERRY_OK) {
        return NULL;
    }
    ferry_device *device = ferry_queue_device(queue);
    void *twin = twin_to_give(device, host);
    if (device->kind == FERRY_DEVICE_HOST || bytes == 0) {
        return twin != NULL ? twin : (void *)host;
    }
    if (twin == NULL) {
        ferry_note_failure(
            FERRY_ERR_ARGUMENT, __func__,
            "host %p is not mapped on %s; map it with `target enter data device(%d)` first", host,
            device->name, device->omp_number);
        return NULL;
    }
    if (ferry_mapping_of(device, host, bytes) != ferry_wholly_mapped) {
        ferry_note_failure(
            FERRY_ERR_BOUNDS, __func__,
            "count %zu at host %p runs past the end of its mapping; map all of the array", count,
            host);
        return NULL;
    }
    return ferry_view_mapping(__func__, device, host, bytes);
}

ferry_status ferry_register(ferry_device *device, void *pointer, size_t count, size_t elem_size) {
    FERRY_CALL();
    if (device == NULL || pointer == NULL) {
        return ferry_fail_null(__func__, device == NULL ? "device" : "pointer");
    }
    ferry_region region = {.begin = pointer, .device = device, .origin = ferry_origin_registered};
    ferry_status status = ferry_check_extent(&region.bytes, __func__, pointer, count, elem_size);
    return status == FERRY_OK ? ferry_registry_add(__func__, region) : status;
}

ferry_status ferry_unregister(void *pointer) {
    FERRY_CALL();
    if (ferry_check_process(__func__) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    ferry_region removed;
    if (!ferry_registry_remove(&removed, pointer, ferry_origin_registered)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                          "pointer %p is not registered; pass what ferry_register() was given",
                          pointer);
    }
    return FERRY_OK;
}
