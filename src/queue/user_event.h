/* Events that no queue records. Queues can wait for one until some thread passes it. */
#ifndef FERRY_QUEUE_USER_EVENT_H
#define FERRY_QUEUE_USER_EVENT_H

#include <ferry/event.h>
#include <stdint.h>

/* Returns NULL if host memory has run out. It is destroyed like any event. */
ferry_event *ferry_user_event_create(ferry_device *device);
void ferry_user_event_pass(ferry_event *event);
void ferry_event_retain(ferry_event *event);

/* The address of the user event that a wait edge's id stands for, or NULL if it is a queue's. The
 * event may have been destroyed. */
const void *ferry_user_event_address(uint64_t awaited_id);

#endif
