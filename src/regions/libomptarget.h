/* libomptarget's mappings and data constructs themselves, past the wrappers that a program's go
 * through. */
#ifndef FERRY_REGIONS_LIBOMPTARGET_H
#define FERRY_REGIONS_LIBOMPTARGET_H

#include "backend/device.h"
#include "backend/routines.h"
#include "base/libomp.h"
#include "regions/maps.h"

#define FERRY_DATA_PARAMETERS                                                                      \
    const omp_location *location, int64_t number, int32_t count, void **bases,                     \
        void *const *begins, const int64_t *sizes, const int64_t *types, void **names,             \
        void *const *mappers
#define FERRY_DATA_ARGUMENTS(own_sizes, own_types)                                                 \
    location, number, count, bases, begins, own_sizes, own_types, names, mappers
#define FERRY_MAP_LIST(own_types)                                                                  \
    ((ferry_map_list){(size_t)count, begins, sizes, own_types, mappers})

/* Where the device has that byte, or NULL. libomptarget would complain of a null pointer. */
static inline char *ferry_look_up(const void *host, int number) {
    return host != NULL ? ferry_real_mapped_ptr(host, number) : NULL;
}

/* The same for a range, which one mapping must hold. `bytes` is not 0. */
static inline char *ferry_look_up_range(const char *host, size_t bytes, int number) {
    char *twin = ferry_look_up(host, number);
    return twin != NULL && ferry_look_up(host + bytes - 1, number) == twin + bytes - 1 ? twin
                                                                                       : NULL;
}

void ferry_real_begin(FERRY_DATA_PARAMETERS) FERRY_REAL(__tgt_target_data_begin_mapper);
void ferry_real_end(FERRY_DATA_PARAMETERS) FERRY_REAL(__tgt_target_data_end_mapper);
void ferry_real_update(FERRY_DATA_PARAMETERS) FERRY_REAL(__tgt_target_data_update_mapper);

/* An empty construct has libomptarget load new images, and map their variables. */
static inline void ferry_load_images(int number) {
    ferry_real_begin(NULL, number, 0, NULL, NULL, NULL, NULL, NULL, NULL);
}

/* Where the device has a pointer that a region uses. That is also matched if it lies between a
 * mapped section and its base, as `a` does for `a[1:n]`, which only a construct can find out. That
 * may wait for a stream, so it is not tried for the device's own addresses. */
static inline char *ferry_look_up_pointer(void *host, const ferry_device *device) {
    int number = device->omp_number;
    void *twin = ferry_look_up(host, number);
    if (twin == NULL && host != NULL &&
        device->backend->classify(device, host).kind != ferry_class_device) {
        const int64_t size = 0;
        const int64_t type = returns_address;
        twin = host;
        ferry_real_begin(NULL, number, 1, &twin, &host, &size, &type, NULL, NULL);
        ferry_real_end(NULL, number, 1, (void *[]){host}, &host, &size, &type, NULL, NULL);
    }
    return twin != host ? twin : NULL;
}

#endif
