/* Takes commands into a queue, or into its recording. */
#include "base/settings.h"
#include "base/teams.h"
#include "device/device.h"
#include "queue/deadlock.h"
#include "queue/exit.h"
#include "queue/state.h"

static ferry_status refuse_to_record(const char *call) {
    return ferry_fail(FERRY_ERR_ARGUMENT, call,
                      "queue is recording a graph, and this call cannot be recorded; make it after "
                      "ferry_graph_end()");
}

ferry_status ferry_queue_check_live(const ferry_queue *queue, const char *call) {
    if (queue == NULL) {
        return ferry_fail_null(call, "queue");
    }
    return queue->recorder != NULL ? refuse_to_record(call) : ferry_check_process(call);
}

bool ferry_queue_is_recording(const ferry_queue *queue) {
    return queue->recorder != NULL;
}

bool ferry_queue_start_recording(ferry_queue *queue, ferry_recorder *recorder) {
    ferry_recorder *none = NULL;
    return atomic_compare_exchange_strong(&queue->recorder, &none, recorder);
}

ferry_recorder *ferry_queue_stop_recording(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    ferry_recorder *recorder = atomic_exchange(&queue->recorder, NULL);
    pthread_mutex_unlock(&queue->lock);
    return recorder;
}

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
    while (queue->submitted - ferry_counter_read(&queue->completed) - queue->hidden >=
           FERRY_QUEUE_BACKLOG) {
        if (ferry_queue_of_host_function() != NULL) {
            return ferry_fail(FERRY_ERR_LIMIT, call,
                              "queue holds its backlog of %d operations, and a host function must "
                              "not block; enqueue from another thread",
                              FERRY_QUEUE_BACKLOG);
        }
        uint64_t target = queue->submitted - queue->hidden - FERRY_QUEUE_BACKLOG + 1;
        pthread_mutex_unlock(&queue->lock);
        (void)ferry_wait_unless_deadlocked(call,
                                           (ferry_wait_edge){.awaited_id = queue->id,
                                                             .counter = &queue->completed,
                                                             .target = target},
                                           queue->device);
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

static void add_pending(ferry_queue *queue, ferry_command *first) {
    for (const ferry_command *command = first; command != NULL; command = command->next) {
        queue->hidden += command->type->is_hidden;
    }
    queue->submitted += ferry_command_append(&queue->pending, first);
}

void ferry_queue_append(ferry_queue *queue, ferry_command *command) {
    pthread_mutex_lock(&queue->lock);
    add_pending(queue, command);
    ferry_queue_start_and_unlock(queue);
}

bool ferry_queue_waits_in_calls(const ferry_queue *queue) {
    if (queue->blocking) {
        return ferry_queue_of_host_function() != queue;
    }
    /* A host function that waited could be waiting for itself. */
    return ferry_settings_get()->synchronises && ferry_queue_of_host_function() == NULL;
}

/* The lock is held, except while it waits for room. */
static ferry_status check_room(ferry_queue *queue, const ferry_command *first, const char *call,
                               bool records) {
    if (records) {
        return check_recordable(first);
    }
    return first->type->releases ? FERRY_OK : make_room(queue, call);
}

static void note_fallbacks(ferry_queue *queue, const ferry_command *first) {
    for (const ferry_command *command = first; command != NULL; command = command->next) {
        if (command->fallback_reason != NULL) {
            queue->fallback_reason = command->fallback_reason;
        }
    }
}

static bool may_use_many_cores(const ferry_command *command) {
    enum { long_copy = 256 << 10 };
    for (; command != NULL; command = command->next) {
        if (command->worker == ferry_worker_team ||
            (!command->on_stream && command->moved_bytes >= long_copy)) {
            return true;
        }
    }
    return false;
}

/* Takes the lock, and gives it up if it fails. */
static ferry_status enter(ferry_queue *queue, ferry_command *first, const char *call,
                          ferry_recorder **recorder, ferry_submitter **submitter) {
    bool will_wait = queue->blocking && !first->type->releases && queue->recorder == NULL;
    ferry_status status =
        will_wait ? ferry_queue_check_will_finish(queue, call) : ferry_check_process(call);
    if (status != FERRY_OK) {
        return status;
    }
    pthread_mutex_lock(&queue->lock);
    *recorder = first->type->releases ? NULL : queue->recorder;
    status = check_room(queue, first, call, *recorder != NULL);
    if (status == FERRY_OK && *recorder == NULL && !first->type->releases) {
        *submitter = ferry_enrol_submitter(queue);
        status = *submitter != NULL ? FERRY_OK : ferry_fail_host_memory(call);
    }
    if (status == FERRY_OK && queue->order != NULL && *recorder == NULL) {
        status = ferry_checker.record_commands(queue, first);
    }
    if (status != FERRY_OK) {
        pthread_mutex_unlock(&queue->lock);
    }
    return status;
}

ferry_status ferry_queue_submit_holding(ferry_queue *queue, ferry_command *first,
                                        ferry_command *holders) {
    const char *call = call_of_last(first);
    ferry_drain_at_exit();
    if (may_use_many_cores(first)) {
        ferry_limit_callers_spinning();
    }
    ferry_recorder *recorder = NULL;
    ferry_submitter *submitter = NULL;
    ferry_status status = enter(queue, first, call, &recorder, &submitter);
    if (status != FERRY_OK) {
        ferry_command_discard(first);
        ferry_command_discard(holders);
        return status;
    }
    note_fallbacks(queue, first);
    if (recorder != NULL) {
        recorder->record(recorder, first, holders);
        pthread_mutex_unlock(&queue->lock);
        return FERRY_OK;
    }
    add_pending(queue, first);
    if (submitter != NULL) {
        submitter->latest = queue->submitted;
    }
    if (first->type->join != NULL) {
        first->type->join(first, queue);
    }
    /* The wait begins under this lock, or another thread's could take this call's failure. */
    bool waits = ferry_queue_waits_in_calls(queue);
    ferry_waiter waiter;
    if (waits) {
        ferry_wait_begin(&waiter, queue);
    }
    ferry_queue_start_and_unlock(queue);
    ferry_command_discard(holders);
    /* A wait that only FERRY_SYNC adds must not hide the races that the program has without it. */
    if (waits && !queue->blocking) {
        ferry_clock_clear(&waiter.covered);
    }
    return waits ? ferry_wait_end(&waiter, queue, call) : FERRY_OK;
}
