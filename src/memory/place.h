/* Checks a user's pointer, and says where its memory is. */
#ifndef FERRY_MEMORY_PLACE_H
#define FERRY_MEMORY_PLACE_H

#include <ferry/device.h>

typedef struct ferry_place {
    ferry_device *device; /* the host for pinned and unknown memory */
    bool pinned;
    bool known;
} ferry_place;

/* Fails for a NULL, freed memory, or a range that leaves an allocation. `bytes` is not 0. `name` is
 * that of the argument. */
ferry_status ferry_locate(ferry_place *place, const char *call, const char *name,
                          const void *pointer, size_t bytes);

/* Like ferry_locate(), for an array that a kernel on `device` will use. */
ferry_status ferry_check_array(const ferry_device *device, const char *call, const char *name,
                               const void *pointer, size_t bytes);

/* Why a kernel on `device` must not be given `pointer`, or NULL. A struct may carry pointers that
 * the kernel never follows, so for a member only the host address of a mapped array is refused,
 * except in the checking mode. */
const char *ferry_pointer_objection(const ferry_device *device, const void *pointer,
                                    bool is_member);

bool ferry_ranges_overlap(const void *a, size_t a_bytes, const void *b, size_t b_bytes);

#endif
