/* The threads that run queues. A queue takes up a thread only while it has work that can run. */
#ifndef FERRY_QUEUE_WORKERS_H
#define FERRY_QUEUE_WORKERS_H

#include "queue/command.h"

/* Gives each worker its first thread. */
ferry_status ferry_workers_start(const char *call);
bool ferry_workers_have_started(void);

/* Waits for running commands, drops the others, and ends the threads. */
void ferry_workers_close(void);

/* Has one of the worker's threads call ferry_queue_run(). False once the process is exiting. */
bool ferry_workers_offer(ferry_worker_kind kind, ferry_queue *queue);

/* Whether other queues wait for a thread that the worker cannot have. */
bool ferry_workers_are_crowded(ferry_worker_kind kind);

/* Fails if that queue's host function has no thread, and the system refuses it one again. */
ferry_status ferry_workers_check_available(const char *call, uint64_t queue_id);

bool ferry_workers_are_closing(void);

/* Fails in the child of a fork, which has none of the threads and may find any lock held. A public
 * call makes this check before it takes a lock, which marks the process as one that uses Ferry. */
ferry_status ferry_check_process(const char *call);

/* The same, for a call that cannot fail. */
bool ferry_is_forked(void);

/* Whether any call has made that check, here or before a fork. */
bool ferry_is_in_use(void);

/* Marks this thread as one that the team worker's waits for, in case a kernel calls exit(). */
void ferry_workers_join_team(void);
bool ferry_workers_is_in_team(void);

#endif
