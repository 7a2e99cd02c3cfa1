/* The threads that run queues. A queue takes up a thread only while it has work that can run. */
#ifndef FERRY_QUEUE_WORKERS_H
#define FERRY_QUEUE_WORKERS_H

#include "queue/command.h"

/* Gives each kind of worker its first thread. */
ferry_status ferry_queue_workers_start(const char *call);
bool ferry_queue_workers_have_started(void);

/* Has such a worker call ferry_queue_run(). False once the process is exiting. */
bool ferry_offer_queue(ferry_worker_kind kind, ferry_queue *queue);

/* Whether other queues wait for a worker of that kind, of which there can be no more. */
bool ferry_other_queues_wait(ferry_worker_kind kind);

/* Fails if that queue's host function has no thread, and the system refuses it one again. */
ferry_status ferry_check_has_worker(const char *call, uint64_t queue_id);

#endif
