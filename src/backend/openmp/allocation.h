/* Device and pinned memory, from OpenMP's routines. */
#ifndef FERRY_BACKEND_OPENMP_ALLOCATION_H
#define FERRY_BACKEND_OPENMP_ALLOCATION_H

#include "backend/device.h"

void *ferry_omp_alloc(const ferry_device *device, size_t bytes, bool pinned);
void ferry_omp_free(const ferry_device *device, void *memory, bool pinned);

#endif
