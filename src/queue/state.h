/* A queue's state, for the files of this folder alone. */
#ifndef FERRY_QUEUE_STATE_H
#define FERRY_QUEUE_STATE_H

#include "base/counter.h"
#include "base/workers.h"
#include "queue/pending_error.h"
#include "queue/queue.h"
#include "queue/submitters.h"
#include "trace/trace.h"

/* A wait that is under way. */
typedef struct ferry_waiter {
    uint64_t target;
    uint64_t failed_at; /* 0 until it has been told of a failure */
    ferry_failure failure;
    ferry_vector_clock covered;
    struct ferry_waiter *next;
} ferry_waiter;

/* Commands are numbered from 1, in the order of the queue. One that is on the stream counts as
 * completed, and a wait goes on to wait for the stream. */
struct ferry_queue {
    ferry_job job; /* for the workers */
    ferry_device *device;
    uint64_t id; /* never used again, unlike its address */
    bool blocking, is_default;
    ferry_stream *stream;
    ferry_queue_order *order; /* NULL outside the checking mode */
    ferry_timeline *timeline; /* NULL without a trace */
    _Atomic(const char *) fallback_reason;
    atomic_size_t references;
    ferry_counter completed;
    _Atomic uint64_t finished; /* how many are known to have left the stream too */
    ferry_attachments attachments;
    _Atomic(ferry_kernel_error_cell *) error_cell; /* NULL until a call needs it */

    pthread_mutex_t probe_lock; /* guards these two */
    ferry_stream_event probe;   /* on the stream, if it was busy when its progress was asked for */
    uint64_t probe_position;

    ferry_queue *next_waiting;  /* among those that wait for an event */
    ferry_queue *older, *newer; /* among those of its device */

    pthread_mutex_t lock; /* guards the rest */
    ferry_command_list pending;
    _Atomic(ferry_recorder *) recorder;
    ferry_waiter *waiters;
    uint64_t submitted;
    size_t hidden;          /* how many of the pending commands are */
    bool stream_is_settled; /* it has been waited for since the last command */
    bool active;            /* a thread is running it, or it waits for a worker or an event */

    /* The latest failure. It concerns the commands from failed_at to skip_through. */
    ferry_failure failure;
    uint64_t failed_at, skip_through;
    uint64_t reported_through; /* how far the waits that returned it had reached */
    bool failure_is_seen;      /* the wait for an event has returned it */
    ferry_submitter *submitters;

    uint64_t quiet_through; /* how many commands are known to have raised no further kernel error */
    uint64_t last_to_raise; /* the latest command on the stream that could raise one */
    bool stop_flag_is_set;
    uint64_t stop_through; /* the last command that its stream must skip, if that can */
    ferry_pending_error *pending_error; /* of its kernel error, once an event needs one */
};

/* Calls `visit` for each live queue of a device, the newest first, with no lock held. */
void ferry_each_queue(const ferry_device *device, void (*visit)(ferry_queue *queue, void *context),
                      void *context);

/* Makes and destroys its order and its timeline. The second may follow a failure of the first. */
ferry_status ferry_queue_observe(ferry_queue *queue, const char *call);
void ferry_queue_stop_observing(ferry_queue *queue);

/* Runs an active queue's commands for as long as they suit `worker`, then hands it on. */
void ferry_queue_run(ferry_queue *queue, ferry_worker_kind worker);

/* Sets the queue going, unless it is. The lock is held. */
void ferry_queue_start_and_unlock(ferry_queue *queue);

/* Wakes a queue that one of its commands parked. */
void ferry_queue_resume(ferry_queue *queue);

/* Fails the queue at the command that is running. The lock is held. */
void ferry_queue_fail(ferry_queue *queue, const ferry_failure *failure);

/* Fails it at the command at `position`, unless it is failing from no later. The lock is held. */
void ferry_queue_fail_at(ferry_queue *queue, uint64_t position, const ferry_failure *failure);

/* What its stream calls after each operation. */
uint64_t ferry_queue_after_operation(void *queue, uint64_t position, const ferry_failure *failure);

/* Fails where a wait would never end. */
ferry_status ferry_queue_check_can_wait(const ferry_queue *queue, const char *call);

/* The halves of a wait, for all that has been submitted. The lock is held for the first only. */
void ferry_wait_begin(ferry_waiter *waiter, ferry_queue *queue);
ferry_status ferry_wait_end(ferry_waiter *waiter, ferry_queue *queue, const char *call);

/* Waits for its work, and leaves any failure for a later wait. */
void ferry_queue_drain(ferry_queue *queue);

/* Waits until all work has run or is on the stream. It returns a failure, but does not clear it. */
ferry_status ferry_queue_flush(ferry_queue *queue, const char *call);

/* Whether it has neither work nor a failure that no wait has returned. */
bool ferry_queue_is_drained(ferry_queue *queue);

#endif
