/* libomptarget's memory routines. A build without offload targets does not link that library, and
 * has only the host, for which these need none. */
#ifndef FERRY_BACKEND_OPENMP_MEMORY_H
#define FERRY_BACKEND_OPENMP_MEMORY_H

#include "base/wrap.h"

#include <ferry/device.h>

/* The routines themselves, past the wrappers that a program's own calls go through. */
void *ferry_real_target_alloc(size_t bytes, int number) FERRY_REAL(omp_target_alloc);
void ferry_real_target_free(void *pointer, int number) FERRY_REAL(omp_target_free);
void *ferry_real_mapped_ptr(const void *host, int number) FERRY_REAL(omp_get_mapped_ptr);

/* These three take any device. Pinned memory is plain host memory where there is no GPU. */
void *ferry_omp_alloc(const ferry_device *device, size_t bytes, bool pinned);
void ferry_omp_free(const ferry_device *device, void *pointer, bool pinned);
/* The device address of a mapped host address, or NULL. The host maps nothing. */
void *ferry_omp_mapped(const ferry_device *device, const void *host);

/* One side of a copy: `count` runs of `run` bytes, `pitch` bytes apart. */
typedef struct ferry_copy_side {
    const ferry_device *device;
    void *pointer;
    size_t pitch;
    bool pinned;
} ferry_copy_side;

/* Each blocks, and returns whether it worked. */
bool ferry_omp_copy(ferry_copy_side dst, ferry_copy_side src, size_t run, size_t count);
bool ferry_omp_associate(const ferry_device *device, const void *host, void *twin, size_t bytes);
void ferry_omp_disassociate(const ferry_device *device, const void *host);

#endif
