/* Reads the public description of a box. */
#ifndef FERRY_COPY_PITCHED_H
#define FERRY_COPY_PITCHED_H

#include "base/box.h"

#include <ferry/box.h>

bool ferry_extent_is_empty(const ferry_extent *extent, size_t elem_size);

/* Checks a box that is not empty, and gives it with `*reach`, the bytes from `array->data` to its
 * end. It does not look at the memory. `name` is that of the argument. */
ferry_status ferry_read_box(ferry_byte_box *box, size_t *reach, const char *call, const char *name,
                            const ferry_pitched *array, const ferry_extent *extent,
                            size_t elem_size);

#endif
