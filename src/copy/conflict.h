/* Finds two boxes among many that share a byte which one of them writes. */
#ifndef FERRY_COPY_CONFLICT_H
#define FERRY_COPY_CONFLICT_H

#include "base/box.h"

#include <stdint.h>

/* One side of a transfer. */
typedef struct ferry_side {
    uintptr_t begin, end; /* of its span */
    const ferry_byte_box *box;
    size_t index; /* of its transfer */
    bool written;
} ferry_side;

/* Sorts `sides`. Returns whether two conflict, and then gives them. If host memory runs out it only
 * takes longer. */
bool ferry_find_conflict(ferry_side pair[2], ferry_side *sides, size_t count);

#endif
