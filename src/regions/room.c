#include "regions/room.h"

#include "device/device.h"
#include "memory/pool/room.h"

const ferry_device *ferry_caching_gpu(int number) {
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
        bool has_mapper = ferry_has_mapper(&list, i);
        size_t everything = gpu->memory_total != 0 ? gpu->memory_total : SIZE_MAX;
        bytes =
            __builtin_elementwise_add_sat(bytes, has_mapper ? everything : (size_t)list.sizes[i]);
    }
    return bytes;
}

void ferry_before_mapping(int number, ferry_map_list list) {
    const ferry_device *gpu = ferry_caching_gpu(number);
    size_t bytes = gpu != NULL ? bytes_to_allocate(gpu, list) : 0;
    if (bytes > 0) {
        ferry_make_room(gpu, bytes);
    }
}
