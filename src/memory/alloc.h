/* Allocation, for the runtime's own use as well as the user's. */
#ifndef FERRY_MEMORY_ALLOC_H
#define FERRY_MEMORY_ALLOC_H

#include "memory/registry.h"

#include <ferry/memory.h>

enum { ferry_alignment = 256 };

/* Allocates and registers. Pinned memory does not depend on `device`. Returns NULL on failure. */
void *ferry_allocate(const char *call, ferry_device *device, size_t bytes, bool pinned,
                     ferry_origin origin);

/* Frees at once what ferry_allocate() gave with that origin. Accepts NULL. */
void ferry_deallocate(void *pointer, ferry_origin origin);

#endif
