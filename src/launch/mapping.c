#include "launch/mapping.h"

#include "backend/routines.h"
#include "constructs/device_work.h"
#include "device/device.h"
#include "memory/openmp.h"
#include "memory/pool/room.h"

#include <omp.h>

void *ferry_on_target_alloc(size_t bytes, int number) FERRY_WRAPPER(omp_target_alloc);
void ferry_on_target_free(void *pointer, int number) FERRY_WRAPPER(omp_target_free);
void *ferry_on_mapped_ptr(const void *host, int number) FERRY_WRAPPER(omp_get_mapped_ptr);

/* The GPU that has this number, if its pool has anything to give. */
static const ferry_device *caching_gpu(int number) {
    const ferry_device *device = ferry_discovered_device(number);
    return device != NULL && device->kind == FERRY_DEVICE_GPU && ferry_pool_has_cache(device)
               ? device
               : NULL;
}

/* What a mapper will map is not known, so it may need everything. */
static size_t bytes_to_allocate(const ferry_device *gpu, ferry_map_list list) {
    size_t bytes = 0;
    for (size_t i = 0; i < list.count; i++) {
        if ((list.types[i] & is_literal) != 0 || list.sizes[i] <= 0 ||
            ((list.types[i] & is_private) == 0 && ferry_mapped_on(gpu, list.begins[i]) != NULL)) {
            continue;
        }
        bool has_mapper = list.mappers != NULL && list.mappers[i] != NULL;
        size_t everything = gpu->memory_total != 0 ? gpu->memory_total : SIZE_MAX;
        bytes =
            __builtin_elementwise_add_sat(bytes, has_mapper ? everything : (size_t)list.sizes[i]);
    }
    return bytes;
}

void ferry_before_mapping(int64_t number, ferry_map_list list) {
    const ferry_device *gpu =
        ferry_devices_are_known() ? caching_gpu(ferry_construct_device(number)) : NULL;
    size_t bytes = gpu != NULL ? bytes_to_allocate(gpu, list) : 0;
    if (bytes > 0) {
        ferry_make_room(gpu, bytes);
    }
}

void *ferry_on_target_alloc(size_t bytes, int number) {
    const ferry_device *gpu = caching_gpu(number);
    if (gpu != NULL) {
        ferry_make_room(gpu, bytes);
    }
    void *pointer = ferry_real_target_alloc(bytes, number);
    if (ferry_notes_openmp_memory && pointer != NULL) {
        ferry_note_openmp_allocation(number, pointer, bytes);
    }
    return pointer;
}

void ferry_on_target_free(void *pointer, int number) {
    if (ferry_notes_openmp_memory && pointer != NULL) {
        ferry_note_openmp_free(pointer);
    }
    ferry_real_target_free(pointer, number);
}

void *ferry_on_mapped_ptr(const void *host, int number) {
    void *twin = ferry_real_mapped_ptr(host, number);
    if (ferry_notes_openmp_memory && twin != NULL) {
        ferry_note_openmp_mapping(number, host);
    }
    return twin;
}
