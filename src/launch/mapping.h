/* Sees a program's own allocations and map clauses. A GPU's pool gives way to them, and memory
 * becomes known that no driver can tell from the host's. */
#ifndef FERRY_LAUNCH_MAPPING_H
#define FERRY_LAUNCH_MAPPING_H

#include <stddef.h>
#include <stdint.h>

/* The bits of a map type. */
enum {
    to_device = 0x1,
    to_host = 0x2,
    always = 0x4,
    through_pointer = 0x10,
    is_parameter = 0x20,
    returns_address = 0x40,
    is_private = 0x80,
    is_literal = 0x100,
    first_structural_bit = 44 /* a strided section, and then the struct that it is a member of */
};

/* The arguments of a construct, as Clang passes them to libomptarget. */
typedef struct ferry_map_list {
    size_t count;
    void *const *begins;
    const int64_t *sizes, *types;
    void *const *mappers; /* may be NULL */
} ferry_map_list;

void ferry_before_mapping(int64_t number, ferry_map_list list);

#endif
