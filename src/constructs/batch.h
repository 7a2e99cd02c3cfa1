/* A batch is some constructs that one task has given to one queue. OpenMP's runtime never sees
 * them, but has a task that stands for the batch and ends with it. That is what `taskwait`,
 * `taskgroup` and barriers wait for, and what other tasks can depend on. */
#ifndef FERRY_CONSTRUCTS_BATCH_H
#define FERRY_CONSTRUCTS_BATCH_H

#include "base/libomp.h"

#include <ferry/queue.h>

typedef struct ferry_batch ferry_batch;

/* Where a construct is met. */
typedef struct ferry_encounter {
    const omp_location *location;
    int32_t thread;
} ferry_encounter;

/* Adds a construct to the current task's batch for the queue, or to a new one. */
ferry_batch *ferry_batch_join(ferry_encounter at, const ferry_queue *queue);

/* For each construct, once it has run or been dropped. */
void ferry_batch_leave(ferry_batch *batch);

/* What a sibling task needs in order to come after the batch. No more constructs join it, since
 * they may in turn come after that task. The batch must not have ended.
 */
omp_dependence ferry_batch_close(ferry_batch *batch);

/* The same for all of this thread's batches. */
void ferry_close_own_batches(void);

/* That of a task which only takes part in waits and dependences. */
omp_task_routine ferry_empty_routine;

#endif
