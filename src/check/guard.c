/* A copy that fails here is ignored: the GPU has faulted, which its queues report. */
#include "check/guard.h"

#include "backend/openmp/memory.h"
#include "device/device.h"

#include <string.h>

/* Poison reads as NaN or -1. A guard is a small number, so that any sum with it changes it. */
enum { poison_value = 0xFF, guard_value = 0xA5 };

static bool host_can_reach(const ferry_region *region) {
    return region->pinned || region->device->kind != FERRY_DEVICE_GPU;
}

static bool set_with_driver(ferry_cuda_context *context, char *begin, int value, size_t bytes) {
    ferry_cuda_stream *stream = NULL;
    if (context == NULL || ferry_cuda_stream_create(context, &stream) != NULL) {
        return false;
    }
    (void)ferry_cuda_issue_set(context, stream, begin, (unsigned char)value, bytes);
    (void)ferry_cuda_stream_wait(context, stream);
    ferry_cuda_stream_destroy(context, stream);
    return true;
}

static void move(const ferry_region *region, char *memory, char *host, size_t bytes, bool to_host) {
    if (region->device->cuda == NULL || ferry_cuda_fault(region->device->cuda) == NULL) {
        ferry_copy_side there = {.device = region->device, .pointer = memory};
        ferry_copy_side here = {.device = ferry_host_device(), .pointer = host};
        (void)ferry_omp_copy(to_host ? here : there, to_host ? there : here, bytes, 1);
    }
}

static void set(const ferry_region *region, char *begin, int value, size_t bytes) {
    if (host_can_reach(region)) {
        memset(begin, value, bytes);
    } else if (!set_with_driver(region->device->cuda, begin, value, bytes)) {
        char piece[16 << 10];
        memset(piece, value, sizeof piece);
        for (size_t at = 0; at < bytes; at += sizeof piece) {
            move(region, begin + at, piece, bytes - at < sizeof piece ? bytes - at : sizeof piece,
                 false);
        }
    }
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
        move(region, guard, copy, ferry_guard_bytes, true);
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
