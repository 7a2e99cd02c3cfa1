/* OpenMP's memory routines themselves, past the wrappers that a program's own calls go through. */
#ifndef FERRY_BACKEND_ROUTINES_H
#define FERRY_BACKEND_ROUTINES_H

#include "base/wrap.h"

#include <stddef.h>

void *ferry_real_target_alloc(size_t bytes, int number) FERRY_REAL(omp_target_alloc);
void ferry_real_target_free(void *pointer, int number) FERRY_REAL(omp_target_free);
void *ferry_real_mapped_ptr(const void *host, int number) FERRY_REAL(omp_get_mapped_ptr);

#endif
