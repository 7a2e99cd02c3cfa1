#include "launch/mapping.h"

#include "backend/routines.h"
#include "device/device.h"
#include "launch/twins.h"
#include "memory/openmp.h"
#include "memory/pool/room.h"

#include <omp.h>

#define TASK_PARAMETERS int32_t waits, void *wait_list, int32_t no_aliases, void *no_alias_list

void ferry_on_begin(DATA_PARAMETERS) FERRY_WRAPPER(__tgt_target_data_begin_mapper);
void ferry_real_begin(DATA_PARAMETERS) FERRY_REAL(__tgt_target_data_begin_mapper);
void ferry_on_begin_nowait(DATA_PARAMETERS, TASK_PARAMETERS)
    FERRY_WRAPPER(__tgt_target_data_begin_nowait_mapper);
void ferry_real_begin_nowait(DATA_PARAMETERS, TASK_PARAMETERS)
    FERRY_REAL(__tgt_target_data_begin_nowait_mapper);
void *ferry_on_target_alloc(size_t bytes, int number) FERRY_WRAPPER(omp_target_alloc);
void ferry_on_target_free(void *pointer, int number) FERRY_WRAPPER(omp_target_free);
void *ferry_on_mapped_ptr(const void *host, int number) FERRY_WRAPPER(omp_get_mapped_ptr);

int ferry_construct_device(int64_t number) {
    return number == -1 ? omp_get_default_device() : (int)number;
}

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

void ferry_on_begin(DATA_PARAMETERS) {
    const ferry_twin_list twins = ferry_enter_twins(
        number, bases, (ferry_map_list){(size_t)count, begins, sizes, types, mappers});
    types = twins.types != NULL ? twins.types : types;
    ferry_before_mapping(number, (ferry_map_list){(size_t)count, begins, sizes, types, mappers});
    ferry_real_begin(location, number, count, bases, begins, sizes, types, names, mappers);
    for (int32_t i = 0; ferry_notes_openmp_memory && i < count; i++) {
        if ((types[i] & returns_address) != 0) {
            ferry_note_openmp_mapping(ferry_construct_device(number), begins[i]);
        }
    }
    ferry_leave_twins(twins, false);
}

void ferry_on_begin_nowait(DATA_PARAMETERS, TASK_PARAMETERS) {
    ferry_before_mapping(number, (ferry_map_list){(size_t)count, begins, sizes, types, mappers});
    ferry_real_begin_nowait(location, number, count, bases, begins, sizes, types, names, mappers,
                            waits, wait_list, no_aliases, no_alias_list);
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
