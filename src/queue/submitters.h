/* Who has put work on a queue. One wait lets a failed queue run again, so each other caller whose
 * work was skipped has to be told by its own. The queue's lock is held for all of these. */
#ifndef FERRY_QUEUE_SUBMITTERS_H
#define FERRY_QUEUE_SUBMITTERS_H

#include "base/status.h"

#include <ferry/queue.h>

typedef struct ferry_submitter {
    uint64_t caller_id;
    uint64_t latest;      /* the position of its last command */
    ferry_failure missed; /* one that concerns its work, and that another's wait has returned */
    struct ferry_submitter *next;
} ferry_submitter;

/* That of the caller, which is made if need be. Returns NULL if memory has run out. */
ferry_submitter *ferry_enrol_submitter(ferry_queue *queue);

/* The queue's failure is about to be cleared. */
void ferry_tell_submitters(ferry_queue *queue);

/* Copies the failure that the caller has missed, if there is one, and forgets it if it `takes`. */
bool ferry_missed_failure(ferry_queue *queue, ferry_failure *failure, bool takes);

void ferry_free_submitters(ferry_queue *queue);

#endif
