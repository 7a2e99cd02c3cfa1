/* libomptarget's mappings and data constructs themselves, past the wrappers that a program's go
 * through. */
#ifndef FERRY_REGIONS_LIBOMPTARGET_H
#define FERRY_REGIONS_LIBOMPTARGET_H

#include "backend/routines.h"
#include "base/libomp.h"

#define FERRY_DATA_PARAMETERS                                                                      \
    const omp_location *location, int64_t number, int32_t count, void **bases,                     \
        void *const *begins, const int64_t *sizes, const int64_t *types, void **names,             \
        void *const *mappers

/* Where the device has that byte, or NULL. libomptarget would complain of a null pointer. */
static inline char *ferry_look_up(const void *host, int number) {
    return host != NULL ? ferry_real_mapped_ptr(host, number) : NULL;
}

void ferry_real_begin(FERRY_DATA_PARAMETERS) FERRY_REAL(__tgt_target_data_begin_mapper);
void ferry_real_end(FERRY_DATA_PARAMETERS) FERRY_REAL(__tgt_target_data_end_mapper);
void ferry_real_update(FERRY_DATA_PARAMETERS) FERRY_REAL(__tgt_target_data_update_mapper);

#endif
