/* Finds the waits that can never end.
 *
 * A queue waits on another when it is parked on an event, or when its host function waits. An
 * event precedes every wait for it, so each cycle of wait edges has a host function in it, and only
 * those look for cycles. */
#ifndef FERRY_QUEUE_DEADLOCK_H
#define FERRY_QUEUE_DEADLOCK_H

#include "base/counter.h"

#include <ferry/device.h>
#include <sys/queue.h>

/* One queue gets no further until the work of another takes a counter to its target. */
typedef struct ferry_wait_edge {
    uint64_t queue_id; /* 0 while it is not listed */
    uint64_t awaited_id;
    ferry_counter *counter;
    uint64_t target;
    bool gives_way; /* it is the one to fail, in any cycle that it is part of */
    LIST_ENTRY(ferry_wait_edge) others;
} ferry_wait_edge;

/* The queue must not go on, nor the counter end, between these two. The second accepts a wait edge
 * that has not begun. */
void ferry_wait_edge_begin(ferry_wait_edge *wait_edge, uint64_t queue_id);
void ferry_wait_edge_end(ferry_wait_edge *wait_edge);

/* Has this thread's long waits call `help` now and then, with the id of the queue or of the user
 * event that holds them up. It may run the user's tasks. */
void ferry_help_while_waiting(void (*help)(uint64_t awaited_id));

/* Waits for the counter, whose work is on `device`. It fails only in a host function, if the wait
 * closes a cycle, or needs a thread that the system refuses. */
ferry_status ferry_wait_unless_deadlocked(const char *call, ferry_wait_edge wait_edge,
                                          const ferry_device *device);

#endif
