/* The binaries that a program registers with libomptarget. Each has an image for each kind of
 * device, and an entry for each region and variable. */
#ifndef FERRY_LAUNCH_BINARIES_H
#define FERRY_LAUNCH_BINARIES_H

#include "launch/abi.h"

/* Registering a binary starts the GPU's driver, and NVIDIA's profiler and sanitizer refuse a
 * process whose libraries do that as they load. So those of the shared runtime wait for this call,
 * which comes as the program's own constructors begin. */
void ferry_register_own_binaries(void);

/* What libomptarget knows a region as, when the code at `caller` launches it. */
void *ferry_region_for(void *region, const void *caller);

/* NULL if it is not known. */
const char *ferry_region_name(const void *region);

/* Sets the entry point's name, and its image for that GPU. Returns NULL, or why it cannot. */
const char *ferry_find_image(ferry_entry_point *point, const void *region, const ferry_device *gpu);

/* Whether that is the name of one of Ferry's kernels. It accepts NULL. */
bool ferry_is_own_region(const char *name);

bool ferry_requires_unified_memory(void);

extern const char ferry_not_wrapped[];

#endif
