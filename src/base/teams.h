/* Keeps Ferry's threads and a program's own OpenMP teams out of each other's way. */
#ifndef FERRY_BASE_TEAMS_H
#define FERRY_BASE_TEAMS_H

#include <stdbool.h>
#include <stddef.h>

/* These go around a call of the user's code, which may start threads that Ferry does not see. */
void ferry_user_function_begin(void);
void ferry_user_function_end(void);

/* The first thing that one of Ferry's threads does. */
void ferry_join_openmp(void);

/* Comes before one of Ferry's threads leads a team of that size. */
void ferry_start_team(size_t threads);

/* Makes the `target nowait` tasks of this thread run on its own team. libomp's helper threads would
 * not do: there are seven for the whole process, they spin while any task runs, and they stop for
 * good when any thread that has used OpenMP ends. */
void ferry_keep_target_tasks_in_team(void);

/* For a thread that enqueues work for many cores, on which its own team must then not spin. */
void ferry_limit_callers_spinning(void);

#endif
