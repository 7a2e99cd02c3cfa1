/* Keeps Ferry's threads and a program's own OpenMP teams out of each other's way. */
#ifndef FERRY_BASE_TEAMS_H
#define FERRY_BASE_TEAMS_H

#include "base/libomp.h"

#include <stdbool.h>
#include <stddef.h>

/* These go around a call of the user's code, which may start threads that Ferry does not see. */
void ferry_user_function_begin(void);
void ferry_user_function_end(void);

/* The first thing that one of Ferry's threads does. */
void ferry_join_openmp(void);

/* Whether this is such a thread, or works for one: as a member of its team, or as a thread that a
 * host function has started, while any runs. */
bool ferry_serves_a_worker(void);

/* Comes before one of Ferry's threads leads a team of that size. */
void ferry_start_team(size_t threads);

/* Makes the `target nowait` tasks of this thread run on its own team. libomp's helper threads would
 * not do: there are seven for the whole process, they spin while any task runs, and they stop for
 * good when any thread that has used OpenMP ends. */
void ferry_keep_target_tasks_in_team(void);

bool ferry_keeps_target_tasks(void);

/* Allocates the task of a `target nowait` construct, where libomp's helper threads are safe to
 * start as one of theirs. */
omp_task *ferry_allocate_target_task(FERRY_TASK_PARAMETERS, int64_t device);

/* For a thread that enqueues work for many cores, on which its own team must then not spin. */
void ferry_limit_callers_spinning(void);

#endif
