/* What is known to come before what, for the checking mode: vector clocks over the queues.
 *
 * It follows the program's calls and not the progress of the work, so a finding does not depend on
 * timing. One lock guards all of it, and is taken after a queue's.
 */
#ifndef FERRY_CHECK_ORDER_H
#define FERRY_CHECK_ORDER_H

#include "queue/command.h"

typedef struct ferry_queue_order ferry_queue_order;

/* An operation, and those before it on its queue. Operations of all queues are numbered from 1. */
typedef struct ferry_timestamp {
    ferry_queue_order *queue_order;
    uint64_t number;
} ferry_timestamp;

/* It holds a reference to each track. All zeros is an empty one. */
typedef struct ferry_vector_clock {
    ferry_timestamp *timestamps;
    size_t count, capacity;
} ferry_vector_clock;

enum { ferry_queue_name_bytes = 112 };

/* What is kept of a queue for as long as a finding may name it. */
struct ferry_queue_order {
    size_t references;
    char name[ferry_queue_name_bytes];
    uint64_t latest, finished; /* numbers of operations */
    uint64_t latest_free;      /* the number that it had when it last gave memory to a pool */
    ferry_vector_clock seen;   /* what its next operation comes after */
};

void ferry_order_lock(void);
void ferry_order_unlock(void);

/* These take the lock. */
void ferry_queue_order_close(ferry_queue_order *queue_order);
ferry_status ferry_order_record(ferry_queue *queue, ferry_command *first);
/* Notes that the host has seen all of it finish. */
void ferry_clock_finish(const ferry_vector_clock *clock);
void ferry_clock_clear(ferry_vector_clock *clock);

/* For the rest, the lock is held. */
void ferry_queue_order_release(ferry_queue_order *queue_order);
uint64_t ferry_queue_order_advance(ferry_queue_order *queue_order);
void ferry_queue_order_follow(ferry_queue_order *queue_order, const ferry_vector_clock *clock);
void ferry_clock_read(ferry_vector_clock *clock, ferry_queue_order *queue_order);
bool ferry_timestamp_is_over(ferry_timestamp timestamp);
bool ferry_timestamp_precedes(ferry_timestamp timestamp, const ferry_queue_order *next_on);

#endif
