/* What is known to come before what, for the checking mode: vector clocks over the queues.
 *
 * It follows the program's calls and not the progress of the work, so a finding does not depend on
 * timing. One lock guards all of it, and is taken after a queue's.
 */
#ifndef FERRY_CHECK_ORDER_H
#define FERRY_CHECK_ORDER_H

#include "queue/command.h"

typedef struct ferry_track ferry_track;

/* An operation, and those before it on its queue. Operations of all queues are numbered from 1. */
typedef struct ferry_moment {
    ferry_track *track;
    uint64_t tick;
} ferry_moment;

/* It holds a reference to each track. All zeros is an empty one. */
typedef struct ferry_clock {
    ferry_moment *moments;
    size_t count, capacity;
} ferry_clock;

enum { ferry_queue_name_bytes = 112 };

/* What is kept of a queue for as long as a finding may name it. */
struct ferry_track {
    size_t references;
    char name[ferry_queue_name_bytes];
    uint64_t latest, finished; /* ticks */
    uint64_t latest_free;      /* the tick that it had when it last gave memory to a pool */
    ferry_clock seen;          /* what its next operation comes after */
};

void ferry_order_lock(void);
void ferry_order_unlock(void);

/* These take the lock. */
void ferry_track_close(ferry_track *track);
ferry_status ferry_order_admit(ferry_queue *queue, ferry_command *first);
/* Notes that the host has seen all of it finish. */
void ferry_clock_finish(const ferry_clock *clock);
void ferry_clock_clear(ferry_clock *clock);

/* For the rest, the lock is held. */
void ferry_track_release(ferry_track *track);
uint64_t ferry_track_advance(ferry_track *track);
void ferry_track_follow(ferry_track *track, const ferry_clock *clock);
void ferry_clock_read(ferry_clock *clock, ferry_track *track);
bool ferry_moment_is_over(ferry_moment moment);
bool ferry_moment_precedes(ferry_moment moment, const ferry_track *next_on);

#endif
