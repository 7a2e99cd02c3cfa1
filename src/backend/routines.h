/* OpenMP's memory routines themselves, past the wrappers that a program's own calls go through. */
#ifndef FERRY_BACKEND_ROUTINES_H
#define FERRY_BACKEND_ROUTINES_H

#include "base/wrap.h"

#include <stddef.h>

void *ferry_real_target_alloc(size_t bytes, int number) FERRY_REAL(omp_target_alloc);
void ferry_real_target_free(void *pointer, int number) FERRY_REAL(omp_target_free);
void *ferry_real_mapped_ptr(const void *host, int number) FERRY_REAL(omp_get_mapped_ptr);

#define FERRY_COPY_PARAMETERS                                                                      \
    void *to, const void *from, size_t bytes, size_t to_offset, size_t from_offset, int to_number, \
        int from_number
#define FERRY_RECT_COPY_PARAMETERS                                                                 \
    void *to, const void *from, size_t element_bytes, int dimensions, const size_t *volume,        \
        const size_t *to_offsets, const size_t *from_offsets, const size_t *to_extents,            \
        const size_t *from_extents, int to_number, int from_number

int ferry_real_copy(FERRY_COPY_PARAMETERS) FERRY_REAL(omp_target_memcpy);
int ferry_real_rect_copy(FERRY_RECT_COPY_PARAMETERS) FERRY_REAL(omp_target_memcpy_rect);

#endif
