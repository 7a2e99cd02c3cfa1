/* A copy that fails here is ignored: the GPU has faulted, which its queues report. */
#include "check/guard.h"

#include "backend/run.h"
#include "device/device.h"

#include <string.h>

/* Poison reads as NaN or -1. A guard is a small number, so that any sum with it changes it. */
enum { poison_value = 0xFF, guard_value = 0xA5 };

static bool host_can_reach(const ferry_region *region) {
    return region->pinned || region->device->kind != FERRY_DEVICE_GPU;
}

static void set(const ferry_region *region, char *begin, unsigned char value, size_t bytes) {
    const ferry_device *device = host_can_reach(region) ? ferry_host_device() : region->device;
    (void)device->backend->set(device, begin, value, bytes);
}

void ferry_write_guards(const ferry_region *region) {
    set(region, region->begin - ferry_guard_bytes, guard_value, ferry_guard_bytes);
    set(region, region->begin + region->bytes, guard_value, ferry_guard_bytes);
}

void ferry_poison(const ferry_region *region) {
    set(region, region->begin, poison_value, region->bytes);
}

static void read_guard(char *copy, const ferry_region *region, char *guard) {
    if (host_can_reach(region)) {
        memcpy(copy, guard, ferry_guard_bytes);
    } else {
        memset(copy, guard_value, ferry_guard_bytes);
        if (ferry_device_fault(region->device) == NULL) {
            (void)ferry_copy_now((ferry_copy_side){.device = ferry_host_device(), .pointer = copy},
                                 (ferry_copy_side){.device = region->device, .pointer = guard},
                                 ferry_guard_bytes);
        }
    }
}

bool ferry_find_damage(ptrdiff_t *offset, const ferry_region *region) {
    char before[ferry_guard_bytes];
    char after[ferry_guard_bytes];
    read_guard(before, region, region->begin - ferry_guard_bytes);
    read_guard(after, region, region->begin + region->bytes);
    for (ptrdiff_t distance = 0; distance < ferry_guard_bytes; distance++) {
        bool is_after = after[distance] != (char)guard_value;
        if (is_after || before[ferry_guard_bytes - 1 - distance] != (char)guard_value) {
            *offset = is_after ? (ptrdiff_t)region->bytes + distance : -1 - distance;
            ferry_write_guards(region);
            return true;
        }
    }
    return false;
}
