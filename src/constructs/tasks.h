/* The wrappers of OpenMP's calls for tasks take the constructs that depend on a queue's token, and
 * pass all others on. */
#ifndef FERRY_CONSTRUCTS_TASKS_H
#define FERRY_CONSTRUCTS_TASKS_H

#include <omp.h>

/* These enclose a routine that makes a task out of the wrappers' sight. The first waits for the
 * constructs that the task depends on, and the second for the task, if it has a token. */
void ferry_before_dependent_copy(int count, const omp_depend_t *objects);
void ferry_after_dependent_copy(int count, const omp_depend_t *objects);

#endif
