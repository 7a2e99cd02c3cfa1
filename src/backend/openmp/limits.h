/* OpenMP cuts a group down to what a kernel's registers allow, in silence, and has no call that
 * tells the limit. So the kernel is launched once, with no items, and says what it was given. */
#ifndef FERRY_BACKEND_OPENMP_LIMITS_H
#define FERRY_BACKEND_OPENMP_LIMITS_H

#include "backend/device.h"

/* The `load_kernel` of a device table. */
bool ferry_ask_kernel_for_limits(ferry_loaded_kernel *loaded, const ferry_device *device,
                                 const ferry_detail_kernel *kernel, const ferry_entry_point *entry);

#endif
