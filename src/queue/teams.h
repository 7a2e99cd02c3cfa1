/* Keeps Ferry's threads and a program's own OpenMP teams out of each other's way. */
#ifndef FERRY_QUEUE_TEAMS_H
#define FERRY_QUEUE_TEAMS_H

#include "queue/command.h"

/* For a program that has `target nowait` constructs. `run_one` runs an empty one to its end. */
typedef void *ferry_thread_function(void *unused);
void ferry_expect_target_tasks(ferry_thread_function *run_one);

/* Comes before the first of Ferry's threads starts. */
void ferry_start_helpers(void);

/* Goes around the program's first such construct. */
void ferry_hold_new_threads(bool holds);

/* The first thing that one of Ferry's threads does. */
void ferry_join_openmp(void);

/* Comes before the team lane's thread leads a team of that size. */
void ferry_start_team(size_t threads);

/* For the thread that enqueues these. Its own team must not spin on the cores that they need. */
void ferry_limit_spinning_for(const ferry_command *first);

#endif
