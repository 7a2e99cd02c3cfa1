#include "memory/place.h"

#include "backend/run.h"
#include "base/process.h"
#include "base/settings.h"
#include "base/status.h"
#include "device/device.h"
#include "memory/describe.h"
#include "memory/foreign.h"
#include "memory/openmp.h"

#include <stdio.h>

static const char mapped_objection[] =
    "is the host address of a mapped array; pass ferry_buffer_device() or ferry_mapped()";
static const char unknown_objection[] =
    "is not memory of the queue's device; use ferry_alloc(), ferry_alloc_pinned(), "
    "ferry_mapped() or ferry_register()";

/* Each is valid until this thread's next. */
static _Thread_local char objection_text[sizeof(ferry_description) + 96];

static const char *freed_objection(const ferry_region *region) {
    (void)snprintf(objection_text, sizeof objection_text,
                   "is in %s, which has been freed; free it after its last use",
                   ferry_describe_region(region).text);
    return objection_text;
}

static const char *foreign_objection(const void *pointer) {
    (void)snprintf(objection_text, sizeof objection_text, "is in %s; copy it to the queue's device",
                   ferry_describe_pointer(pointer).text);
    return objection_text;
}

bool ferry_ranges_overlap(const void *a, size_t a_bytes, const void *b, size_t b_bytes) {
    return (uintptr_t)a - (uintptr_t)b < b_bytes || (uintptr_t)b - (uintptr_t)a < a_bytes;
}

static bool find_ending_at(ferry_region *region, const void *pointer) {
    return ferry_registry_find(region, (const char *)pointer - 1, 1) &&
           region->begin + region->bytes == pointer;
}

/* Other memory may lie right after what Ferry did not allocate. */
static bool is_allocation_ending_at(ferry_region *region, const void *pointer) {
    ferry_region next; /* the driver may have put another's there */
    return find_ending_at(region, pointer) && region->underlying_bytes > 0 &&
           !(ferry_find_foreign(&next, pointer) && next.begin == pointer);
}

/* A host array may go on beyond the part that the program has pinned, and is then pageable. */
static bool is_foreign(ferry_region *region, const void *pointer, size_t bytes) {
    return ferry_find_foreign(region, pointer) &&
           (!region->pinned || bytes <= (size_t)(region->begin + region->bytes - (char *)pointer));
}

ferry_status ferry_locate(ferry_place *place, const char *call, const char *name,
                          const void *pointer, size_t bytes) {
    if (pointer == NULL) {
        return ferry_fail_null(call, name);
    }
    if (ferry_check_process(call) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    uintptr_t begin = (uintptr_t)pointer;
    bool wraps = bytes > PTRDIFF_MAX || begin + bytes < begin;
    ferry_region region;
    bool known = ferry_registry_find(&region, pointer, 1) ||
                 is_allocation_ending_at(&region, pointer) ||
                 (!wraps && ferry_registry_find(&region, pointer, bytes));
    if (known && region.freed) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call, "%s %p %s", name, pointer,
                          freed_objection(&region));
    }
    if (wraps) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%zu bytes at %s %p overflow; check for a negative size", bytes, name,
                          pointer);
    }
    if (!known && !is_foreign(&region, pointer, bytes)) {
        *place = (ferry_place){.device = ferry_host_device()};
        return FERRY_OK;
    }
    if (region.device == NULL) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s %p is in %s; copy it to the host with its vendor's calls", name,
                          pointer, ferry_describe_region(&region).text);
    }
    size_t offset = begin - (uintptr_t)region.begin;
    if (offset > region.bytes || bytes > region.bytes - offset) {
        return ferry_fail(
            FERRY_ERR_BOUNDS, call,
            "%s needs %zu bytes from offset %td of %s; use a smaller size or a larger allocation",
            name, bytes, (ptrdiff_t)offset, ferry_describe_region(&region).text);
    }
    *place =
        (ferry_place){region.pinned ? ferry_host_device() : region.device, region.pinned, true};
    return FERRY_OK;
}

ferry_status ferry_check_array(const ferry_device *device, const char *call, const char *name,
                               const void *pointer, size_t bytes) {
    ferry_place place;
    ferry_status status = ferry_locate(&place, call, name, pointer, bytes);
    if (status != FERRY_OK || place.device == device) {
        return status;
    }
    const char *objection = place.known ? foreign_objection(pointer) : unknown_objection;
    if (ferry_mapped_on(device, pointer) != NULL) {
        objection = mapped_objection;
    } else if (place.pinned) {
        return FERRY_OK;
    }
    return ferry_fail(FERRY_ERR_ARGUMENT, call, "%s %p %s", name, pointer, objection);
}

static bool reaches(const ferry_device *device, const void *pointer) {
    ferry_region region;
    return device->backend->reaches(device, pointer) ||
           (ferry_find_openmp_memory(&region, pointer) && region.device == device);
}

const char *ferry_pointer_objection(const ferry_device *device, const void *pointer,
                                    bool is_member) {
    if (pointer == NULL) {
        return NULL;
    }
    ferry_region region;
    bool known = ferry_registry_find(&region, pointer, 1);
    if (known && !region.freed && !region.pinned && region.device == device) {
        return NULL;
    }
    /* The end of one array may be the start of anything else. */
    ferry_region ending;
    bool is_an_end = find_ending_at(&ending, pointer) && !ending.freed;
    if (is_an_end && !ending.pinned && ending.device == device) {
        return NULL;
    }
    if (ferry_mapped_on(device, pointer) != NULL) {
        return mapped_objection;
    }
    bool checks = ferry_settings_get()->checks;
    if (is_member && !checks) {
        return NULL;
    }
    if (is_an_end && ending.pinned) {
        return NULL;
    }
    if (known) {
        if (region.freed) {
            return freed_objection(&region);
        }
        return region.pinned ? NULL : foreign_objection(pointer);
    }
    if (device->kind != FERRY_DEVICE_GPU && ferry_find_foreign(&region, pointer)) {
        bool is_on_a_gpu = region.device == NULL || region.device->kind == FERRY_DEVICE_GPU;
        return is_on_a_gpu && !region.pinned ? foreign_objection(pointer) : NULL;
    }
    /* A CPU device could follow it, but stands in for a GPU. */
    if (checks && device->kind == FERRY_DEVICE_CPU) {
        return unknown_objection;
    }
    return reaches(device, pointer) || reaches(device, (const char *)pointer - 1)
               ? NULL
               : unknown_objection;
}
