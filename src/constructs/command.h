/* A construct that depends on a token, as a command of that queue. */
#ifndef FERRY_CONSTRUCTS_COMMAND_H
#define FERRY_CONSTRUCTS_COMMAND_H

#include "constructs/batch.h"
#include "queue/command.h"
#include "regions/catalogue.h"

/* What a task was allocated with. */
typedef struct ferry_task_shape {
    int32_t flags;
    size_t task_bytes, shared_bytes;
} ferry_task_shape;

/* Allocates the task of a `target nowait` construct apart from OpenMP's runtime, since only its
 * dependences, which come later, tell whether it is for a queue. */
omp_task *ferry_stage_target_task(ferry_task_shape shape, omp_task_routine *routine,
                                  int64_t device);

/* For a task that is not for a queue. If it is staged, OpenMP's runtime gets it now. */
omp_task *ferry_unstage(ferry_encounter at, omp_task *task);

/* Takes over a task whose list has the token of `queue`. Only a plain task has a `shape`. The
 * caller waits for one that cannot be copied. A failure is kept for the next wait. */
void ferry_enqueue_construct(ferry_encounter at, ferry_queue *queue, omp_task *task,
                             const ferry_task_shape *shape, size_t count,
                             const omp_dependence *list);

/* The same failure, for a construct that cannot be enqueued, or cannot run. */
void ferry_refuse_construct(const ferry_queue *queue, const char *reason);

/* The command whose target construct this thread is running, or NULL. */
ferry_command *ferry_running_target_construct(void);

/* For the launch of that construct, if there is one. */
void ferry_note_running_region(const ferry_program_region *region, const omp_location *location);

/* Whether the thread is in the body of a construct from a queue, and not in a child of it. */
bool ferry_is_in_construct(int32_t thread);

/* An untied task gives itself to the runtime again after each of its parts. Returns whether `task`
 * is the one that this thread is running for a queue, whose next part will then follow. */
bool ferry_continue_construct(const omp_task *task);

#endif
