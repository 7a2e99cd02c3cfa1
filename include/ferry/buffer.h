/** @file
 * Buffers: a host array and its device twin, entered in OpenMP's mapping table.
 *
 * The program's own target regions find the array present and copy nothing. For the same reason
 * its `map(tofrom:)` and `target exit data map(from:)` copy nothing while the buffer lives: move
 * data with the calls here, or with `target update`.
 */
#ifndef FERRY_BUFFER_H
#define FERRY_BUFFER_H

#include <ferry/box.h>

/** A host array and its twin on one device. */
typedef struct ferry_buffer ferry_buffer;

/** Gives @p host a twin on the queue's device. It copies nothing.
 *
 * With @p host NULL, Ferry allocates pinned memory. An array that is already mapped is adopted and
 * stays mapped afterwards. On the host device the twin is the array itself.
 *
 * Blocks and fails like ferry_alloc(). Also returns NULL with FERRY_ERR_OVERLAP if the array
 * overlaps a mapping in part, and with FERRY_ERR_ARGUMENT if @p host is device memory.
 */
FERRY_DETAIL_API ferry_buffer *ferry_buffer_create(ferry_queue *queue, void *host, size_t count,
                                                   size_t elem_size);

/** The host array, or NULL if @p buffer is NULL. */
FERRY_DETAIL_API void *ferry_buffer_host(const ferry_buffer *buffer);

/** The twin, which is what kernels and algorithms take, or NULL if @p buffer is NULL. */
FERRY_DETAIL_API void *ferry_buffer_device(const ferry_buffer *buffer);

/** The number of elements, or 0 if @p buffer is NULL. */
FERRY_DETAIL_API size_t ferry_buffer_count(const ferry_buffer *buffer);

/** Enqueues a copy of the host array to the twin. Does not block.
 *
 * Fails with FERRY_ERR_ARGUMENT for a NULL, or if an adopted mapping has ended.
 */
FERRY_DETAIL_API ferry_status ferry_buffer_to_device(ferry_queue *queue, ferry_buffer *buffer);

/** Enqueues a copy of the twin to the host array, like ferry_buffer_to_device(). */
FERRY_DETAIL_API ferry_status ferry_buffer_to_host(ferry_queue *queue, ferry_buffer *buffer);

/** Like ferry_buffer_to_device(), for the @p count elements from index @p first on.
 *
 * Also fails with FERRY_ERR_BOUNDS if they leave the buffer.
 */
FERRY_DETAIL_API ferry_status ferry_buffer_part_to_device(ferry_queue *queue, ferry_buffer *buffer,
                                                          size_t first, size_t count);

/** The way back of ferry_buffer_part_to_device(). */
FERRY_DETAIL_API ferry_status ferry_buffer_part_to_host(ferry_queue *queue, ferry_buffer *buffer,
                                                        size_t first, size_t count);

/** Like ferry_buffer_to_device(), for the box of the size @p extent at the origin of @p array.
 *
 * `array.data` points into the host array or into the twin; the box has the same place in both.
 * Also fails like ferry_copy_box(), and with FERRY_ERR_BOUNDS if the box leaves the buffer.
 */
FERRY_DETAIL_API ferry_status ferry_buffer_box_to_device(ferry_queue *queue, ferry_buffer *buffer,
                                                         ferry_pitched array, ferry_extent extent);

/** The way back of ferry_buffer_box_to_device(). */
FERRY_DETAIL_API ferry_status ferry_buffer_box_to_host(ferry_queue *queue, ferry_buffer *buffer,
                                                       ferry_pitched array, ferry_extent extent);

/** Ends the mapping at once, and frees what Ferry allocated in queue order. It copies nothing.
 *
 * Work that is already on @p queue still gets the twin. The mapping stays if another buffer shares
 * it, or if it was the program's own.
 *
 * Does not block. A NULL buffer succeeds; a NULL queue fails with FERRY_ERR_ARGUMENT.
 */
FERRY_DETAIL_API ferry_status ferry_buffer_destroy(ferry_queue *queue, ferry_buffer *buffer);

#endif
