/* OpenMP has no call that tells a kernel's limits. Beyond them it aborts, or cuts a group down in
 * silence. So they are read from the kernel's image. */
#ifndef FERRY_BACKEND_OPENMP_LIMITS_H
#define FERRY_BACKEND_OPENMP_LIMITS_H

#include "backend/device.h"

/* The `load_kernel` of a device table. */
bool ferry_read_kernel_limits(ferry_loaded_kernel *loaded, const ferry_device *device,
                              const ferry_entry_point *entry);

#endif
