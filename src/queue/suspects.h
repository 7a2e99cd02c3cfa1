/* How alarms pass through events on the stream engine, where an event is recorded, and another
 * stream waits for it, before the kernels ahead of it have run. So each event and each queue keeps
 * its suspects: the alarms that may yet turn out to concern it. */
#ifndef FERRY_QUEUE_SUSPECTS_H
#define FERRY_QUEUE_SUSPECTS_H

#include "queue/alarm.h"

/* A view of a queue's alarm, which keeps the word once the queue has cleared it or is gone. */
typedef struct ferry_watch ferry_watch;

/* A list, with one entry for each watch. NULL is the empty one. */
typedef struct ferry_suspect ferry_suspect;

/* The queue gives up its watch, if it has one, which keeps `word`. */
void ferry_watch_end(ferry_watch **watch, uint64_t word);

/* No alarm comes from the first `position` commands. `watch` may be NULL. */
void ferry_watch_note_quiet(ferry_watch *watch, uint64_t position);

/* For the running command of a queue on a stream: an event takes the queue's suspects and its own
 * alarm, or the queue takes an event's. They fail with FERRY_ERR_NO_MEMORY. */
ferry_status ferry_suspects_from_queue(ferry_suspect **list, ferry_queue *queue, const char *call);
ferry_status ferry_suspects_to_queue(ferry_queue *queue, const ferry_suspect *list,
                                     const char *call);

/* Whether one has been raised, and if so its failure. */
bool ferry_suspects_failure(const ferry_suspect *list, ferry_failure *failure);

/* Drops those of a queue that have been raised, or that its first `finished` commands have cleared.
 * Returns the position of the first command that a raised one concerns, or 0. */
uint64_t ferry_suspects_sift(ferry_suspect **list, uint64_t finished, ferry_failure *failure);

void ferry_suspects_clear(ferry_suspect **list);

#endif
