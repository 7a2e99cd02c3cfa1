/* A batch is some constructs that one task has given to one queue. It is what OpenMP's waits wait
 * for, and what other tasks depend on.
 *
 * Outside parallel regions, Ferry's wrappers of those waits see to that. But no call marks the end
 * of a region. So there OpenMP's runtime gets a detached task, which ends with the batch. */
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

/* For what Ferry asks of OpenMP's runtime on its own account. */
ferry_encounter ferry_encounter_here(void);

/* Adds a construct to the current task's batch for the queue, or to a new one. No more join after
 * one that `is_last`. */
ferry_batch *ferry_batch_join(ferry_encounter at, const ferry_queue *queue, bool is_last);

/* For each construct, once it has run or been dropped. */
void ferry_batch_leave(ferry_batch *batch);

void ferry_batch_retain(ferry_batch *batch);
void ferry_batch_release(ferry_batch *batch);

/* Puts a sibling task after a batch. It returns true if the task needs `dependence` for that, and
 * else has waited: in serial code libomp miscounts a task that is deferred after it was made. */
bool ferry_follow_batch(omp_dependence *dependence, ferry_batch *batch);

/* The same for a task that depends on all memory, which needs nothing more. */
void ferry_follow_all_batches(ferry_encounter at);

/* That of a task which only takes part in waits and dependences. */
omp_task_routine ferry_empty_routine;

#endif
