/* Device memory that Ferry did not allocate. */
#ifndef FERRY_MEMORY_FOREIGN_H
#define FERRY_MEMORY_FOREIGN_H

#include "memory/registry/registry.h"

#include <ferry/memory.h>

/* Finds device or pinned memory that is not in the registry, by asking the driver and OpenMP. Its
 * device is NULL if that is a GPU which Ferry cannot use. */
bool ferry_find_foreign(ferry_region *found, const void *pointer);

/* Looks in the registry first. */
bool ferry_find_memory(ferry_region *found, const void *pointer);

typedef enum ferry_mapping_state {
    ferry_unmapped,
    ferry_partly_mapped,
    ferry_wholly_mapped
} ferry_mapping_state;

/* Judges by the first and the last byte. `bytes` is not 0. */
ferry_mapping_state ferry_mapping_of(const ferry_device *device, const void *host, size_t bytes);

/* If set, it is called before the program is given the twin of a mapping. */
extern void (*_Atomic ferry_before_giving_twin)(int omp_number, const void *host);

/* Makes the twin of a wholly mapped array known, and returns it; or NULL. */
void *ferry_view_mapping(const char *call, ferry_device *device, const void *host, size_t bytes);

/* Checks that neither the size of an array nor its end overflows, nor is this a forked child. */
ferry_status ferry_check_extent(size_t *bytes, const char *call, const void *pointer, size_t count,
                                size_t elem_size);

#endif
