/** @file
 * Ranges: the items that a kernel runs for, and how they form groups.
 */
#ifndef FERRY_RANGE_H
#define FERRY_RANGE_H

#include <ferry/detail/base.h>

/** A box of items. Dimension 0 varies fastest. Members beyond @p dims are ignored. */
typedef struct ferry_range {
    unsigned dims;       /**< 1 to 3; further dimensions have size 1; 0 is an error */
    size_t global[3];    /**< items; need not be a multiple of the group size */
    size_t local[3];     /**< items in a group; 0 lets Ferry choose, the same on every device */
    size_t offset[3];    /**< added to the global ids */
    size_t shared_bytes; /**< dynamic shared memory for each group */
    size_t reserved[4];  /**< must be 0 */
} ferry_range;

/** A range of @p nx items, with the group size left to Ferry. */
FERRY_DETAIL_API ferry_range ferry_range_1d(size_t nx);
/** A range of @p nx x @p ny items, with the group size left to Ferry. */
FERRY_DETAIL_API ferry_range ferry_range_2d(size_t nx, size_t ny);
/** A range of @p nx x @p ny x @p nz items, with the group size left to Ferry. */
FERRY_DETAIL_API ferry_range ferry_range_3d(size_t nx, size_t ny, size_t nz);

/** The range that has as many groups as @p groups has items, each of the shape of @p group_size.
 *
 * It is CUDA's `<<<grid, block>>>`: `ferry_range_groups(ferry_range_2d(8, 8), ferry_range_2d(32,
 * 4))`. Only the dimensions and global sizes of the two ranges count. If either is invalid, a group
 * size is 0 or a product overflows, launching the result fails with FERRY_ERR_ARGUMENT.
 */
FERRY_DETAIL_API ferry_range ferry_range_groups(ferry_range groups, ferry_range group_size);

#endif
