/* The one way by which public copies and fills reach a queue. */
#ifndef FERRY_COPY_ENQUEUE_H
#define FERRY_COPY_ENQUEUE_H

#include "copy/transfer.h"

#include <ferry/queue.h>

/* Refuses overlaps, and enqueues all the transfers or none. It may change them. One whose `dst.run`
 * is 0 is empty. Errors call them by their index, if there are several. */
ferry_status ferry_enqueue_transfers(const char *call, ferry_queue *queue,
                                     ferry_transfer *transfers, size_t count);

/* Locates two boxes, as the arguments "dst" and "src", and enqueues the copy. */
ferry_status ferry_enqueue_copy(const char *call, ferry_queue *queue, ferry_byte_box dst,
                                ferry_byte_box src);

/* Checks `value`, and enqueues a fill of a box that has been located. */
ferry_status ferry_enqueue_fill(const char *call, ferry_queue *queue, ferry_byte_box dst,
                                ferry_place to, const void *value, size_t elem_size);

#endif
