/* The running side of a queue. A command that the queue's stream accepts is issued by whichever
 * thread gets there, which is most often its caller. Any other waits for the stream, and then runs
 * on a worker. */
#include "device/device.h"
#include "queue/state.h"
#include "queue/workers.h"
#include "trace/nvtx.h"

enum { most_steps_for_a_caller = 64 };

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
        ferry_queue_fail(queue, failure);
    }
}

/* The thread's last failure is the queue's, and not that of the call which happens to run it. */
static void take_failure(ferry_queue *queue) {
    note_failure(queue, ferry_thread_failure());
    ferry_thread_failure()->is_new = false;
}

static void drop_the_rest(ferry_queue *queue) {
    static const ferry_failure exiting = {
        .status = FERRY_ERR_DEVICE,
        .message = "work was dropped, since more kept coming while the process was exiting"};
    note_failure(queue, &exiting);
}

static ferry_status execute(ferry_command *command, ferry_queue *queue) {
    const ferry_command_type *type = command->type;
    /* A command on a worker may use the stream too, as a staged copy does. */
    queue->stream->position = ferry_counter_read(&queue->completed) + 1;
    if (command->on_stream) {
        return type->issue != NULL ? type->issue(command, queue, queue->stream) : FERRY_OK;
    }
    return type->run != NULL ? type->run(command, queue) : FERRY_OK;
}

static ferry_status execute_timed(ferry_command *command, ferry_queue *queue) {
    const ferry_command_type *type = command->type;
    if ((queue->timeline == NULL && !ferry_nvtx_is_on) || type->is_hidden ||
        (type->run == NULL && type->issue == NULL)) {
        return execute(command, queue);
    }
    ferry_stream *stream = command->on_stream ? queue->stream : NULL;
    if (ferry_nvtx_is_on) {
        ferry_nvtx_push(&(ferry_operation){.call = command->call});
    }
    if (queue->timeline != NULL) {
        ferry_timeline_begin(queue->timeline, stream);
    }
    ferry_status status = execute(command, queue);
    if (queue->timeline != NULL) {
        ferry_timeline_end(
            queue->timeline, stream,
            (ferry_operation){command->call, command->moved_bytes, command->arrow, false});
    }
    if (ferry_nvtx_is_on) {
        ferry_nvtx_pop();
    }
    return status;
}

/* Returns false, having done nothing, if the command proves to need a worker. */
static bool try_to_execute(ferry_command *command, ferry_queue *queue, ferry_status *status) {
    bool needs_preparing = command->on_stream && command->type->prepare != NULL;
    if (needs_preparing && command->type->prepare(command, queue) == ferry_needs_worker) {
        return false;
    }
    ferry_status own = execute_timed(command, queue);
    *status = own != FERRY_OK ? own : *status;
    if (needs_preparing) {
        command->type->conclude(command);
    }
    return true;
}

/* The lock is held, except while the command runs. */
static void run_head(ferry_queue *queue, bool skipped) {
    ferry_command *command = queue->pending.head;
    if (!skipped && command->on_stream && command->type->prepare != NULL &&
        ferry_queue_may_raise(queue)) {
        command->on_stream = false;
        return;
    }
    bool finishes = !skipped && !command->on_stream;
    bool lowers_flag = false;
    if (command->on_stream && !is_skipping(queue)) {
        lowers_flag = queue->stop_flag_is_set;
        queue->stop_flag_is_set = false;
        ferry_queue_give_stop_flag(queue, command);
    }
    pthread_mutex_unlock(&queue->lock);
    ferry_status status =
        lowers_flag ? ferry_queue_lower_stop_flag(queue, command->call) : FERRY_OK;
    bool runs = !skipped && (status == FERRY_OK || command->type->after_failure);
    if (runs && !try_to_execute(command, queue, &status)) {
        pthread_mutex_lock(&queue->lock);
        command->on_stream = false;
        return;
    }
    if (command->type->retire != NULL) {
        command->type->retire(command);
    }
    pthread_mutex_lock(&queue->lock);
    if (status != FERRY_OK) {
        take_failure(queue);
    }
    if (finishes) {
        ferry_queue_check_kernel_error(queue, ferry_counter_read(&queue->completed) + 1);
    }
    queue->pending.head = command->next;
    queue->hidden -= command->type->is_hidden;
    queue->stream_is_settled = false;
    ferry_command_free(command);
    ferry_counter_increment(&queue->completed);
}

/* The lock is held, except while it waits. */
static void settle_stream(ferry_queue *queue, const char *call) {
    pthread_mutex_unlock(&queue->lock);
    ferry_status status =
        ferry_backend_status(call, queue->device, ferry_stream_wait(queue->stream));
    pthread_mutex_lock(&queue->lock);
    if (status != FERRY_OK) {
        take_failure(queue);
    }
    ferry_queue_check_kernel_error(queue, ferry_counter_read(&queue->completed));
    queue->stream_is_settled = true;
}

/* The worker for the next step of a command, which may first have to wait for the stream. Neither a
 * caller nor the team worker may do that. */
static ferry_worker_kind worker_for(const ferry_command *command, const ferry_queue *queue,
                                    bool settles) {
    if (command->on_stream) {
        bool (*is_full)(ferry_stream *) = queue->stream->backend->is_full;
        return is_full != NULL && is_full(queue->stream) ? ferry_worker_device : ferry_worker_any;
    }
    bool may_block = command->worker == ferry_worker_device || command->worker == ferry_worker_host;
    if (settles && !may_block && ferry_stream_is_busy(queue->stream)) {
        return ferry_worker_device;
    }
    return command->worker;
}

/* Runs what suits `worker`. Returns the worker that the queue must be offered to next, or
 * ferry_worker_any if it is idle or parked. The lock is held. */
static ferry_worker_kind advance(ferry_queue *queue, ferry_worker_kind worker) {
    for (size_t steps = 0; queue->pending.head != NULL; steps++) {
        ferry_command *command = queue->pending.head;
        bool closing = ferry_workers_are_closing();
        if (closing && !command->type->after_failure) {
            drop_the_rest(queue);
        }
        bool skipped = is_skipping(queue) && !command->type->after_failure;
        if (!skipped && command->type->park != NULL && command->type->park(command, queue)) {
            return ferry_worker_any;
        }
        bool settles = !skipped && !command->on_stream && !queue->stream_is_settled;
        ferry_worker_kind wanted =
            skipped || closing ? ferry_worker_any : worker_for(command, queue, settles);
        if (wanted != ferry_worker_any &&
            (wanted != worker || (steps > 0 && ferry_other_queues_wait(worker)))) {
            return wanted;
        }
        /* A caller must not be kept issuing what other threads go on adding. */
        if (worker == ferry_worker_any && steps > most_steps_for_a_caller && !closing) {
            return ferry_worker_device;
        }
        if (settles) {
            settle_stream(queue, command->call);
        } else {
            run_head(queue, skipped);
        }
    }
    queue->active = false;
    return ferry_worker_any;
}

/* It takes over the lock, and the reference that an active queue holds to itself. */
static void run_locked(ferry_queue *queue, ferry_worker_kind worker) {
    for (;;) {
        ferry_worker_kind next = advance(queue, worker);
        bool idle = !queue->active;
        pthread_mutex_unlock(&queue->lock);
        if (idle) {
            ferry_queue_release(queue);
        }
        if (next == ferry_worker_any || ferry_offer_queue(next, queue)) {
            return;
        }
        pthread_mutex_lock(&queue->lock);
    }
}

void ferry_queue_run(ferry_queue *queue, ferry_worker_kind worker) {
    pthread_mutex_lock(&queue->lock);
    run_locked(queue, worker);
}

void ferry_queue_resume(ferry_queue *queue) {
    /* Running it here would recurse as deep as a chain of queues is long. */
    if (!ferry_offer_queue(ferry_worker_device, queue)) {
        ferry_queue_run(queue, ferry_worker_any);
    }
}

void ferry_queue_start_and_unlock(ferry_queue *queue) {
    if (queue->active) {
        pthread_mutex_unlock(&queue->lock);
        return;
    }
    queue->active = true;
    ferry_queue_retain(queue);
    run_locked(queue, ferry_worker_any);
}
