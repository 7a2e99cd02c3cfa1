/** @file
 * Events: points in a queue that threads and other queues can wait for.
 */
#ifndef FERRY_EVENT_H
#define FERRY_EVENT_H

#include <ferry/queue.h>

/** Marks one point in one queue, once. It may outlive the queue. */
typedef struct ferry_event ferry_event;

/** Marks the present end of @p queue. Does not block.
 *
 * Returns NULL with FERRY_ERR_ARGUMENT for a NULL queue, or with FERRY_ERR_NO_MEMORY.
 */
FERRY_DETAIL_API ferry_event *ferry_event_record(ferry_queue *queue);

/** Whether the queue has passed @p event. Does not block.
 *
 * It is true after a failure too, and for NULL; ferry_event_wait() says which.
 */
FERRY_DETAIL_API bool ferry_event_done(const ferry_event *event);

/** Blocks until the queue has passed @p event, and returns any failure that came before it.
 *
 * The queue itself stays failed until ferry_queue_wait(), since it may have skipped later work.
 * Fails with FERRY_ERR_ARGUMENT for NULL, or in a host function that the event comes after.
 */
FERRY_DETAIL_API ferry_status ferry_event_wait(ferry_event *event);

/** Makes later work of @p queue wait for @p event, which may be of any queue and device.
 *
 * Does not block. A failure before the event fails @p queue too. Fails with FERRY_ERR_ARGUMENT if
 * either pointer is NULL.
 */
FERRY_DETAIL_API ferry_status ferry_queue_wait_event(ferry_queue *queue, ferry_event *event);

/** Waits for both events, then gives the time from @p start to @p end in @p seconds.
 *
 * The time is negative if @p end came first. Fails like ferry_event_wait().
 */
FERRY_DETAIL_API ferry_status ferry_event_elapsed(double *seconds, ferry_event *start,
                                                  ferry_event *end);

/** Gives up @p event. Does not block, and is safe while queues still wait for it. Accepts NULL. */
FERRY_DETAIL_API void ferry_event_destroy(ferry_event *event);

#endif
