/* A chain of `target nowait` tasks, each of which depends on the one before.
 *
 * `depend` orders only tasks that have one parent, and any thread may add to a chain. So while a
 * chain has work, one worker makes all its tasks, and a second thread in that worker's team runs
 * them. */
#ifndef FERRY_BACKEND_OPENMP_TASKS_H
#define FERRY_BACKEND_OPENMP_TASKS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct ferry_task_chain ferry_task_chain;

/* The first member of the caller's own struct. `run` must end by itself, and may free the task. */
typedef struct ferry_task {
    void (*run)(struct ferry_task *task);
    struct ferry_task *next;
} ferry_task;

/* Returns NULL if the system refuses memory or a thread. */
ferry_task_chain *ferry_chain_create(void);
/* The chain must be idle. */
void ferry_chain_destroy(ferry_task_chain *chain);

/* It does not block. */
void ferry_chain_add(ferry_task_chain *chain, ferry_task *task);

uint64_t ferry_chain_unfinished(const ferry_task_chain *chain);
/* Waits until at most `left` of the tasks that have been added so far are unfinished. */
void ferry_chain_wait(ferry_task_chain *chain, uint64_t left, uint64_t spin_ns);

#endif
