/* The caller's side of a queue: submitting, recording and waiting. */
#include "device/device.h"
#include "device/waiting.h"
#include "queue/queue.h"

static ferry_status refuse_own_wait(const char *call) {
    return ferry_fail(
        FERRY_ERR_ARGUMENT, call,
        "queue would wait for the host function that makes this call; wait outside it");
}

static ferry_status refuse_to_record(const char *call) {
    return ferry_fail(FERRY_ERR_ARGUMENT, call,
                      "queue is recording a graph, and this call cannot be recorded; make it after "
                      "ferry_graph_end()");
}

ferry_status ferry_queue_check_live(const ferry_queue *queue, const char *call) {
    if (queue == NULL) {
        return ferry_fail_null(call, "queue");
    }
    return queue->recording ? refuse_to_record(call) : FERRY_OK;
}

bool ferry_queue_start_recording(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    bool was_recording = atomic_exchange(&queue->recording, true);
    pthread_mutex_unlock(&queue->lock);
    return !was_recording;
}

bool ferry_queue_stop_recording(ferry_queue *queue, ferry_command **commands,
                                ferry_command **holders) {
    pthread_mutex_lock(&queue->lock);
    bool was_recording = atomic_exchange(&queue->recording, false);
    *commands = queue->recorded.head;
    *holders = queue->held_for_recorded.head;
    queue->recorded.head = queue->held_for_recorded.head = NULL;
    pthread_mutex_unlock(&queue->lock);
    return was_recording;
}

/* Returns the number of commands. The lock is held. */
static size_t append(ferry_queue *queue, ferry_command_list *list, ferry_command *first) {
    size_t count = 0;
    *(list->head == NULL ? &list->head : &list->tail->next) = first;
    for (ferry_command *command = first; command != NULL; command = command->next) {
        if (command->fallback_reason != NULL) {
            queue->fallback_reason = command->fallback_reason;
        }
        list->tail = command;
        count++;
    }
    return count;
}

/* The lock is held. */
static ferry_status check_recordable(const ferry_command *first) {
    for (const ferry_command *command = first; command != NULL; command = command->next) {
        if (!command->type->recordable) {
            return refuse_to_record(command->call);
        }
    }
    return FERRY_OK;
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

/* The other commands of a replay bear the names of the calls that were recorded. */
static const char *call_of_last(const ferry_command *command) {
    while (command->next != NULL) {
        command = command->next;
    }
    return command->call;
}

ferry_status ferry_queue_submit(ferry_queue *queue, ferry_command *first) {
    return ferry_queue_submit_holding(queue, first, NULL);
}

ferry_status ferry_queue_submit_holding(ferry_queue *queue, ferry_command *first,
                                        ferry_command *holders) {
    const char *call = call_of_last(first);
    bool waits = queue->blocking && ferry_queue_of_host_function() != queue;
    ferry_status status = FERRY_OK;
    pthread_mutex_lock(&queue->lock);
    bool records = queue->recording && !first->type->releases;
    if (records) {
        status = check_recordable(first);
    } else if (!first->type->releases) {
        status = queue->blocking && !waits ? refuse_own_wait(call) : make_room(queue, call);
    }
    if (status != FERRY_OK) {
        pthread_mutex_unlock(&queue->lock);
        ferry_command_discard(first);
        ferry_command_discard(holders);
        return status;
    }
    if (records) {
        append(queue, &queue->recorded, first);
        append(queue, &queue->held_for_recorded, holders);
        pthread_mutex_unlock(&queue->lock);
        return FERRY_OK;
    }
    queue->submitted += append(queue, &queue->pending, first);
    ferry_queue_start_and_unlock(queue);
    ferry_command_discard(holders);
    return waits ? ferry_queue_finish(queue, call) : FERRY_OK;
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

/* Waits until what has been submitted has run, or is on the stream. Returns how much that is. The
 * lock is held, except while it waits. */
static uint64_t wait_until_handed_over(ferry_queue *queue) {
    uint64_t target = queue->submitted;
    if (ferry_counter_read(&queue->completed) < target) {
        pthread_mutex_unlock(&queue->lock);
        ferry_counter_wait(&queue->completed, target, ferry_wait_spin_ns(queue->device));
        pthread_mutex_lock(&queue->lock);
    }
    return target;
}

ferry_status ferry_queue_finish(ferry_queue *queue, const char *call) {
    if (ferry_queue_of_host_function() == queue) {
        return refuse_own_wait(call);
    }
    pthread_mutex_lock(&queue->lock);
    uint64_t reported = queue->reported_through;
    uint64_t target = wait_until_handed_over(queue);
    ferry_status status = report(queue, call, target, reported);
    pthread_mutex_unlock(&queue->lock);
    if (queue->stream == NULL) {
        return status;
    }
    const char *error = ferry_cuda_stream_wait(queue->device->cuda, queue->stream);
    ferry_queue_note_finished(queue, target);
    return status != FERRY_OK ? status : ferry_driver_status(call, queue->device, error);
}

ferry_status ferry_queue_flush(ferry_queue *queue, const char *call) {
    ferry_status status = ferry_queue_of_host_function() == queue
                              ? refuse_own_wait(call)
                              : ferry_queue_check_live(queue, call);
    if (status != FERRY_OK) {
        return status;
    }
    pthread_mutex_lock(&queue->lock);
    wait_until_handed_over(queue);
    if (queue->skip_through == UINT64_MAX) {
        status = ferry_fail(queue->failure.status, call, "%s", queue->failure.message);
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

bool ferry_queue_is_drained(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    bool drained = queue->pending.head == NULL && queue->reported_through >= queue->skip_through;
    pthread_mutex_unlock(&queue->lock);
    return drained;
}

ferry_status ferry_queue_wait(ferry_queue *queue) {
    ferry_status status = ferry_queue_check_live(queue, __func__);
    return status == FERRY_OK ? ferry_queue_finish(queue, __func__) : status;
}
