/* Moves commands through a queue: submitting, running, failing and waiting. */
#include "device/device.h"
#include "device/waiting.h"
#include "queue/lane.h"
#include "queue/queue.h"

#include <stdlib.h>

void *ferry_command_create(const char *call, const ferry_command_type *type, ferry_lane_kind lane,
                           size_t bytes) {
    ferry_command *command = malloc(bytes);
    if (command == NULL) {
        (void)ferry_fail_host_memory(call);
        return NULL;
    }
    *command = (ferry_command){.type = type, .call = call, .lane = lane};
    return command;
}

void ferry_command_discard(ferry_command *first) {
    while (first != NULL) {
        ferry_command *next = first->next;
        free(first);
        first = next;
    }
}

/* Whether the command at the head comes after a failure. The lock is held. */
static bool is_skipping(const ferry_queue *queue) {
    return ferry_counter_read(&queue->completed) < queue->skip_through;
}

const ferry_failure *ferry_queue_pending_failure(ferry_queue *queue, ferry_failure *copy) {
    pthread_mutex_lock(&queue->lock);
    bool skipping = is_skipping(queue);
    if (skipping) {
        *copy = queue->failure;
    }
    pthread_mutex_unlock(&queue->lock);
    return skipping ? copy : NULL;
}

/* Fails the queue at its head. The lock is held. */
static void note_failure(ferry_queue *queue, const ferry_failure *failure) {
    if (!is_skipping(queue)) {
        queue->failure = *failure;
        queue->failed_at = ferry_counter_read(&queue->completed) + 1;
        queue->skip_through = UINT64_MAX;
    }
}

static void drop_the_rest(ferry_queue *queue) {
    static const ferry_failure exiting = {
        FERRY_ERR_DEVICE,
        "work was dropped, since the process is exiting; wait for it before exit"};
    note_failure(queue, &exiting);
}

/* The lock is held, except while the command runs. */
static void run_head(ferry_queue *queue, bool skipped) {
    ferry_command *command = queue->head;
    if (!skipped) {
        pthread_mutex_unlock(&queue->lock);
        ferry_status status = command->type->run(command, queue);
        pthread_mutex_lock(&queue->lock);
        if (status != FERRY_OK) {
            note_failure(queue, ferry_thread_failure());
        }
    }
    queue->head = command->next;
    free(command);
    ferry_counter_increment(&queue->completed);
}

/* Runs what suits `lane`. Returns the lane that the queue must be offered to next, or
 * ferry_lane_any if it is idle or parked. The lock is held. */
static ferry_lane_kind advance(ferry_queue *queue, ferry_lane_kind lane) {
    for (bool has_run = false; queue->head != NULL; has_run = true) {
        ferry_command *command = queue->head;
        bool closing = ferry_lanes_are_closing();
        if (closing && !command->type->after_failure) {
            drop_the_rest(queue);
        }
        bool skipped = is_skipping(queue) && !command->type->after_failure;
        if (!skipped && command->type->park != NULL && command->type->park(command, queue)) {
            return ferry_lane_any;
        }
        bool runs_anywhere = skipped || closing || command->lane == ferry_lane_any;
        if (!runs_anywhere && (command->lane != lane || (has_run && ferry_lane_is_crowded(lane)))) {
            return command->lane;
        }
        run_head(queue, skipped);
    }
    queue->active = false;
    return ferry_lane_any;
}

/* It takes over the lock, and the reference that an active queue holds to itself. */
static void run_locked(ferry_queue *queue, ferry_lane_kind lane) {
    for (;;) {
        ferry_lane_kind next = advance(queue, lane);
        bool idle = !queue->active;
        pthread_mutex_unlock(&queue->lock);
        if (idle) {
            ferry_queue_release(queue);
        }
        if (next == ferry_lane_any || ferry_lane_offer(next, queue)) {
            return;
        }
        pthread_mutex_lock(&queue->lock);
    }
}

void ferry_queue_run(ferry_queue *queue, ferry_lane_kind lane) {
    pthread_mutex_lock(&queue->lock);
    run_locked(queue, lane);
}

void ferry_queue_resume(ferry_queue *queue) {
    /* Running it here would recurse as deep as a chain of queues is long. */
    if (!ferry_lane_offer(ferry_lane_device, queue)) {
        ferry_queue_run(queue, ferry_lane_any);
    }
}

static ferry_status refuse_own_wait(const char *call) {
    return ferry_fail(
        FERRY_ERR_ARGUMENT, call,
        "queue would wait for the host function that makes this call; wait outside it");
}

/* The lock is held, except while it waits. */
static ferry_status make_room(ferry_queue *queue, const char *call) {
    while (queue->submitted - ferry_counter_read(&queue->completed) >= FERRY_QUEUE_BACKLOG) {
        if (ferry_queue_of_host_function() != NULL) {
            return ferry_fail(FERRY_ERR_LIMIT, call,
                              "queue holds its backlog of %d operations, and a host function must "
                              "not block; enqueue from another thread",
                              FERRY_QUEUE_BACKLOG);
        }
        uint64_t target = queue->submitted - FERRY_QUEUE_BACKLOG + 1;
        pthread_mutex_unlock(&queue->lock);
        ferry_counter_wait(&queue->completed, target, ferry_wait_spin_ns(queue->device));
        pthread_mutex_lock(&queue->lock);
    }
    return FERRY_OK;
}

ferry_status ferry_queue_submit(ferry_queue *queue, ferry_command *first, bool *enqueued) {
    const char *call = first->call;
    bool from_itself = ferry_queue_of_host_function() == queue;
    ferry_status status = FERRY_OK;
    pthread_mutex_lock(&queue->lock);
    if (!first->type->releases) {
        status = queue->blocking && from_itself ? refuse_own_wait(call) : make_room(queue, call);
    }
    if (enqueued != NULL) {
        *enqueued = status == FERRY_OK;
    }
    if (status != FERRY_OK) {
        pthread_mutex_unlock(&queue->lock);
        ferry_command_discard(first);
        return status;
    }

    *(queue->head == NULL ? &queue->head : &queue->tail->next) = first;
    for (ferry_command *command = first; command != NULL; command = command->next) {
        queue->tail = command;
        queue->submitted++;
    }
    if (queue->active) {
        pthread_mutex_unlock(&queue->lock);
    } else {
        queue->active = true;
        ferry_queue_retain(queue);
        run_locked(queue, ferry_lane_any);
    }
    return queue->blocking && !from_itself ? ferry_queue_finish(queue, call) : FERRY_OK;
}

/* Every wait that was under way gets the failure. So does a later one, if another thread's work was
 * skipped after the others had begun: no skipped work passes for done. The lock is held. */
static ferry_status report(ferry_queue *queue, const char *call, uint64_t target,
                           uint64_t reported) {
    if (queue->failed_at == 0 || queue->failed_at > target || reported >= queue->skip_through) {
        return FERRY_OK;
    }
    if (queue->skip_through == UINT64_MAX) {
        queue->skip_through = queue->submitted;
    }
    if (queue->reported_through < target) {
        queue->reported_through = target;
    }
    return ferry_fail(queue->failure.status, call, "%s", queue->failure.message);
}

ferry_status ferry_queue_finish(ferry_queue *queue, const char *call) {
    if (ferry_queue_of_host_function() == queue) {
        return refuse_own_wait(call);
    }
    pthread_mutex_lock(&queue->lock);
    uint64_t target = queue->submitted;
    uint64_t reported = queue->reported_through;
    if (ferry_counter_read(&queue->completed) < target) {
        pthread_mutex_unlock(&queue->lock);
        ferry_counter_wait(&queue->completed, target, ferry_wait_spin_ns(queue->device));
        pthread_mutex_lock(&queue->lock);
    }
    ferry_status status = report(queue, call, target, reported);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

bool ferry_queue_is_drained(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    bool drained = queue->head == NULL && queue->reported_through >= queue->skip_through;
    pthread_mutex_unlock(&queue->lock);
    return drained;
}

ferry_status ferry_queue_wait(ferry_queue *queue) {
    return queue == NULL ? ferry_fail_null(__func__, "queue") : ferry_queue_finish(queue, __func__);
}
