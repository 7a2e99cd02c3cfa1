/* libomptarget's private interface. abi.c, binaries.c, mapping.c and twins.c hold all that Ferry
 * knows of it, and see it through the linker's --wrap. */
#ifndef FERRY_LAUNCH_ABI_H
#define FERRY_LAUNCH_ABI_H

#include "backend/device.h"

ferry_entry_point ferry_find_entry_point(const ferry_detail_kernel *kernel);

#endif
