/** @file
 * Copies and fills of boxes in 2-D and 3-D arrays.
 *
 *     ferry_pitched field = ferry_alloc_pitched(queue, ferry_extent_3d(nx, ny, nz), sizeof *face);
 *     ferry_extent side = ferry_extent_3d(1, ny, nz);
 *     ferry_copy_box(queue, ferry_pitched_packed(face, side), ferry_pitched_at(field, nx - 1, 0,
 * 0), side, sizeof *face);
 *
 * Dimension 0 varies fastest: a row runs along it, and a plane along it and dimension 1. Pitches,
 * origins and extents count elements. No call writes a byte outside its boxes, so two queues may
 * write interleaved boxes of one array at once.
 *
 * What ferry/copy.h says of all copies holds here. These also fail with FERRY_ERR_ARGUMENT for a
 * box that runs past the end of a row or a plane. A call that fails writes nothing.
 */
#ifndef FERRY_BOX_H
#define FERRY_BOX_H

#include <ferry/queue.h>

/** The size of a box or an array, in elements. */
typedef struct ferry_extent {
    size_t size[3]; /**< 1 for a dimension that it does not have; any 0 makes it empty */
} ferry_extent;

/** A place in an array. Element (x, y, z) is at `data[x + y * row_pitch + z * plane_pitch]`. */
typedef struct ferry_pitched {
    void *data;         /**< element (0, 0, 0), in any kind of memory; a source is only read */
    size_t row_pitch;   /**< from one row to the next; may be 0 if only row 0 is used */
    size_t plane_pitch; /**< from one plane to the next; may be 0 if only plane 0 is used */
    size_t origin[3];   /**< the element at which a box starts */
} ferry_pitched;

/** The arguments of one ferry_copy_box(). */
typedef struct ferry_box_transfer {
    ferry_pitched dst;   /**< where the box goes */
    ferry_pitched src;   /**< where it comes from */
    ferry_extent extent; /**< its size */
    size_t elem_size;    /**< in bytes */
} ferry_box_transfer;

/** An extent of @p nx x 1 x 1. */
FERRY_DETAIL_API ferry_extent ferry_extent_1d(size_t nx);
/** An extent of @p nx x @p ny x 1. */
FERRY_DETAIL_API ferry_extent ferry_extent_2d(size_t nx, size_t ny);
/** An extent of @p nx x @p ny x @p nz. */
FERRY_DETAIL_API ferry_extent ferry_extent_3d(size_t nx, size_t ny, size_t nz);

/** The start of a 2-D array whose rows are @p row_pitch elements apart. */
FERRY_DETAIL_API ferry_pitched ferry_pitched_2d(const void *data, size_t row_pitch);
/** The start of a 3-D array whose rows and planes are so many elements apart. */
FERRY_DETAIL_API ferry_pitched ferry_pitched_3d(const void *data, size_t row_pitch,
                                                size_t plane_pitch);
/** The start of an array of the size @p shape that has no padding. */
FERRY_DETAIL_API ferry_pitched ferry_pitched_packed(const void *data, ferry_extent shape);
/** @p array, with (@p x, @p y, @p z) added to its origin. */
FERRY_DETAIL_API ferry_pitched ferry_pitched_at(ferry_pitched array, size_t x, size_t y, size_t z);

/** Allocates an array of the size @p shape like ferry_alloc(), with padded rows.
 *
 * Rows of 128 bytes or more start at multiples of 128 bytes. Shorter ones are padded less. Give
 * `data` to ferry_free(). Blocks and fails like ferry_alloc(), and then `data` is NULL.
 */
FERRY_DETAIL_API ferry_pitched ferry_alloc_pitched(ferry_queue *queue, ferry_extent shape,
                                                   size_t elem_size);

/** Enqueues a copy of the box of the size @p extent at the origin of @p src to that of @p dst.
 *
 * Boxes that share a byte fail with FERRY_ERR_OVERLAP, unless they are the same: that does nothing.
 */
FERRY_DETAIL_API ferry_status ferry_copy_box(ferry_queue *queue, ferry_pitched dst,
                                             ferry_pitched src, ferry_extent extent,
                                             size_t elem_size);

/** Enqueues @p count box copies, which run in no order. @p copies is read during the call.
 *
 * They may differ in array, direction and element size. On a GPU, up to 32 small boxes in device or
 * pinned memory share a launch. Sources may overlap each other, but a destination that shares a
 * byte with any other box fails with FERRY_ERR_OVERLAP. If one copy is bad, none is enqueued.
 */
FERRY_DETAIL_API ferry_status ferry_copy_boxes(ferry_queue *queue, const ferry_box_transfer *copies,
                                               size_t count);

/** Enqueues a fill of the box of the size @p extent at the origin of @p dst, like ferry_fill(). */
FERRY_DETAIL_API ferry_status ferry_fill_box(ferry_queue *queue, ferry_pitched dst,
                                             const void *value, ferry_extent extent,
                                             size_t elem_size);

#endif
