/* A construct that depends on a token, as a command of that queue. */
#ifndef FERRY_CONSTRUCTS_COMMAND_H
#define FERRY_CONSTRUCTS_COMMAND_H

#include "constructs/batch.h"
#include "queue/command.h"

/* Allocates the task of a `target nowait` construct apart from OpenMP's runtime, since only its
 * dependences, which come later, tell whether it is for a queue. */
omp_task *ferry_stage_target_task(FERRY_TASK_PARAMETERS, int64_t device);

/* For a task that is not for a queue. If it is staged, OpenMP's runtime gets it now. */
omp_task *ferry_unstage(ferry_encounter at, omp_task *task);
bool ferry_is_staged(const omp_task *task);

/* Takes over a task whose list has the token of `queue`. A failure is kept for the next wait. */
void ferry_enqueue_construct(ferry_encounter at, ferry_queue *queue, omp_task *task, size_t count,
                             const omp_dependence *list);

/* The same failure, for a construct that cannot be enqueued. */
void ferry_refuse_construct(const ferry_queue *queue, const char *reason);

/* The command whose target construct this thread is running, or NULL. */
ferry_command *ferry_running_target_construct(void);

/* An untied task gives itself to the runtime again after each of its parts. Returns whether `task`
 * is the one that this thread is running for a queue, whose next part will then follow. */
bool ferry_continue_construct(const omp_task *task);

#endif
