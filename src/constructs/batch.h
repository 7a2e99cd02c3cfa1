/* A batch is some constructs that one task has given to one queue. OpenMP's runtime never sees
 * them, so Ferry's wrappers of its waits, and of its parallel regions, wait for their batches.
 *
 * A detached task could stand for a batch, but LLVM 19 then hangs or aborts in several ways. */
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

/* Whether the wrappers see every wait that covers the current task's children. They do not see the
 * end of an explicit task in a parallel region, or of a region that they have not started. */
bool ferry_can_batch(ferry_encounter at);

/* Adds a construct to the current task's batch for the queue, or to a new one. One that
 * `has_successors`, since it has other dependences, is a batch by itself. */
ferry_batch *ferry_batch_join(ferry_encounter at, const ferry_queue *queue, bool has_successors);

/* For a construct that goes on the queue's stream, and so leaves before it has run. */
void ferry_batch_note_stream(ferry_batch *batch, ferry_queue *queue, uint64_t position);

/* For each construct, once it has run, been issued or been dropped. */
void ferry_batch_leave(ferry_batch *batch);

void ferry_batch_retain(ferry_batch *batch);
void ferry_batch_release(ferry_batch *batch);

/* These fail only in a host function, whose queue then gets the failure. */
void ferry_await_batch(const char *call, ferry_batch *batch);
void ferry_await_children(const char *call, int32_t thread);
/* For a barrier, which in serial code covers the children's children too. */
void ferry_await_at_barrier(int32_t thread);

/* They enclose a task group, and the second waits. */
void ferry_begin_group(void);
void ferry_end_group(int32_t thread);

/* They enclose a thread's part in a parallel region, and the second waits. */
const void *ferry_begin_implicit_task(int32_t thread);
void ferry_end_implicit_task(int32_t thread, const void *outer);

#endif
