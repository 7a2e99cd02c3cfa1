#include "backend/cpu.h"
#include "backend/host/backend.h"
#include "backend/openmp/backend.h"
#include "base/system.h"

#include <stdlib.h>
#include <string.h>

static const char *allocate(void **memory, const ferry_device *device, size_t bytes, bool pinned) {
    (void)device, (void)pinned;
    *memory = malloc(bytes);
    return *memory != NULL ? NULL : ferry_out_of_memory;
}

static void free_memory_at(const ferry_device *device, void *memory, bool pinned) {
    (void)device, (void)pinned;
    free(memory);
}

static size_t free_memory(const ferry_device *device) {
    (void)device;
    return ferry_system_memory_free();
}

static bool copy_memory(const ferry_strided_copy *copy) {
    if (FERRY_DETAIL_HAVE_OFFLOAD && copy->count * copy->planes > 1) {
        return ferry_openmp_backend.copy(copy);
    }
    for (size_t plane = 0; plane < copy->planes; plane++) {
        char *to = (char *)copy->dst.pointer + (plane * copy->dst.plane_pitch);
        const char *from = (char *)copy->src.pointer + (plane * copy->src.plane_pitch);
        for (size_t row = 0; row < copy->count; row++) {
            memcpy(to + (row * copy->dst.pitch), from + (row * copy->src.pitch), copy->run);
        }
    }
    return true;
}

static bool set(const ferry_device *device, void *memory, unsigned char value, size_t bytes) {
    (void)device;
    memset(memory, value, bytes);
    return true;
}

static bool reaches(const ferry_device *device, const void *pointer) {
    (void)device, (void)pointer;
    return true;
}

static void *mapped(const ferry_device *device, const void *host) {
    (void)device, (void)host;
    return NULL;
}

const ferry_device_backend ferry_host_backend = {
    .name = "host",
    .streams = &ferry_host_streams,
    .describe = ferry_describe_cpu,
    .allocate = allocate,
    .free = free_memory_at,
    .free_memory = free_memory,
    .copy = copy_memory,
    .set = set,
    .reaches = reaches,
    .mapped = mapped,
};
