/* Keeps Ferry's threads and a program's own OpenMP teams out of each other's way. */
#ifndef FERRY_QUEUE_TEAMS_H
#define FERRY_QUEUE_TEAMS_H

#include "queue/command.h"

/* These go around a call of the user's code, which may start threads that Ferry does not see. */
void ferry_user_function_begin(void);
void ferry_user_function_end(void);

/* The first thing that one of Ferry's threads does. */
void ferry_join_openmp(void);

/* Comes before the team worker leads a team of that size. */
void ferry_start_team(size_t threads);

/* For the thread that enqueues these. Its own team must not spin on the cores that they need. */
void ferry_limit_spinning_for(const ferry_command *first);

#endif
