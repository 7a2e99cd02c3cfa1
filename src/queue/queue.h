/* A queue's state, for the files of this folder and those that keep things in it. */
#ifndef FERRY_QUEUE_QUEUE_H
#define FERRY_QUEUE_QUEUE_H

#include "base/counter.h"
#include "base/status.h"
#include "queue/command.h"

/* Something that a higher layer keeps with a queue, and that is destroyed with it. */
typedef struct ferry_attachment ferry_attachment;
struct ferry_attachment {
    void (*destroy)(ferry_attachment *attachment);
};

/* Commands are numbered from 1, in the order of the queue. */
struct ferry_queue {
    ferry_device *device;
    uint64_t id; /* never used again, unlike its address */
    bool blocking, is_default;
    atomic_size_t references;
    ferry_counter completed;
    _Atomic(ferry_attachment *) workspace;

    ferry_queue *next_waiting;  /* among those that wait for a lane, or for an event */
    ferry_queue *older, *newer; /* among those of its device */

    pthread_mutex_t lock; /* guards the rest */
    ferry_command *head, *tail;
    uint64_t submitted;
    bool active; /* a thread is running it, or it waits for a lane or an event */

    /* The latest failure. It concerns the commands from failed_at to skip_through. */
    ferry_failure failure;
    uint64_t failed_at, skip_through;
    uint64_t reported_through; /* how far the waits that returned it had reached */
};

void ferry_queue_retain(ferry_queue *queue);
void ferry_queue_release(ferry_queue *queue);

/* Runs an active queue's commands for as long as they suit `lane`, then hands it on. */
void ferry_queue_run(ferry_queue *queue, ferry_lane_kind lane);

/* Wakes a queue that one of its commands parked. */
void ferry_queue_resume(ferry_queue *queue);

/* For a running command: the failure that it comes after, or NULL. */
const ferry_failure *ferry_queue_pending_failure(ferry_queue *queue, ferry_failure *copy);

/* ferry_queue_wait(), in the name of `call`. */
ferry_status ferry_queue_finish(ferry_queue *queue, const char *call);

/* Whether it has neither work nor a failure that no wait has returned. */
bool ferry_queue_is_drained(ferry_queue *queue);

/* The queue whose host function this thread is running, or NULL. */
ferry_queue *ferry_queue_of_host_function(void);

#endif
