/* Sees a program's own allocations and map clauses. A GPU's pool gives way to them, and a CPU
 * device's memory becomes known, since no driver can tell it from the host's. */
#ifndef FERRY_LAUNCH_MAPPING_H
#define FERRY_LAUNCH_MAPPING_H

#include <stddef.h>
#include <stdint.h>

/* The arguments of a construct, as Clang passes them to libomptarget. */
typedef struct ferry_map_list {
    size_t count;
    void *const *begins;
    const int64_t *sizes, *types;
    void *const *mappers; /* may be NULL */
} ferry_map_list;

/* `number` is OpenMP's for the device, or -1 for the default. */
void ferry_before_mapping(int64_t number, ferry_map_list list);

#endif
