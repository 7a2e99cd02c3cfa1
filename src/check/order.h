/* What is known to come before what, for the checking mode: vector clocks over the queues.
 *
 * It follows the program's calls and not the progress of the work, so a finding does not depend on
 * timing. One lock guards all of it, and is taken after a queue's. */
#ifndef FERRY_CHECK_ORDER_H
#define FERRY_CHECK_ORDER_H

#include "queue/queue.h"

/* An operation, and those before it on its queue. Operations of all queues are numbered from 1. A
 * clock holds a reference to the order of each of its timestamps. */
typedef struct ferry_timestamp {
    ferry_queue_order *order;
    uint64_t number;
} ferry_timestamp;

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

/* These take the lock. queue/checker.h says what they do. */
ferry_queue_order *ferry_queue_order_open(void);
void ferry_queue_order_name(ferry_queue_order *order, const char *name);
void ferry_clock_read_now(ferry_vector_clock *clock, ferry_queue_order *order);
void ferry_queue_order_close(ferry_queue_order *order);
ferry_status ferry_order_record(ferry_queue *queue, ferry_command *first);

void ferry_finish_clock(const ferry_vector_clock *clock);
void ferry_clear_clock(ferry_vector_clock *clock);

/* For the rest, the lock is held. */
void ferry_queue_order_release(ferry_queue_order *order);
uint64_t ferry_queue_order_advance(ferry_queue_order *order);
void ferry_queue_order_follow(ferry_queue_order *order, const ferry_vector_clock *clock);
void ferry_clock_read(ferry_vector_clock *clock, ferry_queue_order *order);
bool ferry_timestamp_is_over(ferry_timestamp timestamp);
bool ferry_timestamp_precedes(ferry_timestamp timestamp, const ferry_queue_order *next_on);

#endif
