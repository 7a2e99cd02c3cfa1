/* Finds the waits that can never end.
 *
 * A queue stalls on another when it is parked on an event, or when its host function waits. An
 * event precedes every wait for it, so each ring of stalls has a host function in it, and only
 * those look for rings. */
#ifndef FERRY_QUEUE_DEADLOCK_H
#define FERRY_QUEUE_DEADLOCK_H

#include "base/counter.h"

#include <ferry/device.h>
#include <sys/queue.h>

/* One queue gets no further until the work of another takes a counter to its target. */
typedef struct ferry_stall {
    uint64_t queue_id; /* 0 while it is not listed */
    uint64_t awaited_id;
    ferry_counter *counter;
    uint64_t target;
    LIST_ENTRY(ferry_stall) others;
} ferry_stall;

/* The queue must not go on, nor the counter end, between these two. The second accepts a stall that
 * has not begun. */
void ferry_stall_begin(ferry_stall *stall, uint64_t queue_id);
void ferry_stall_end(ferry_stall *stall);

/* Waits for the counter, whose work is on `device`. It fails only in a host function, if the wait
 * closes a ring, or needs a thread that the system refuses. */
ferry_status ferry_stall_wait(const char *call, ferry_stall stall, const ferry_device *device);

#endif
