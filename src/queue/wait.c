/* Waiting for a queue, and who is told of a failure.
 *
 * Every wait that is under way and covers the failed command gets the failure. So does a later one,
 * if it covers work that was skipped after the others had begun, and so does the next wait of each
 * caller whose work was skipped: no skipped work passes for done. */
#include "device/device.h"
#include "queue/deadlock.h"
#include "queue/state.h"

static void tell(ferry_waiter *waiter, const ferry_queue *queue) {
    if (waiter->failed_at == 0 && queue->failed_at <= waiter->target) {
        waiter->failed_at = queue->failed_at;
        waiter->failure = queue->failure;
    }
}

void ferry_queue_fail_at(ferry_queue *queue, uint64_t position, const ferry_failure *failure) {
    uint64_t unreported = queue->skip_through == UINT64_MAX ? queue->failed_at : UINT64_MAX;
    if (unreported <= position) {
        return;
    }
    queue->failure = *failure;
    queue->failed_at = position;
    queue->skip_through = UINT64_MAX;
    queue->failure_is_seen = false;
    for (ferry_waiter *waiter = queue->waiters; waiter != NULL; waiter = waiter->next) {
        /* A kernel error can come to light after a failure that it precedes. */
        waiter->failed_at = waiter->failed_at == unreported ? 0 : waiter->failed_at;
        tell(waiter, queue);
    }
}

void ferry_queue_fail(ferry_queue *queue, const ferry_failure *failure) {
    ferry_queue_fail_at(queue, ferry_counter_read(&queue->completed) + 1, failure);
}

void ferry_wait_begin(ferry_waiter *waiter, ferry_queue *queue) {
    waiter->target = queue->submitted;
    waiter->failed_at = 0;
    waiter->next = queue->waiters;
    queue->waiters = waiter;
    waiter->covered = (ferry_vector_clock){0};
    if (queue->order != NULL) {
        ferry_checker.read_clock_now(&waiter->covered, queue->order);
    }
    if (queue->reported_through < queue->skip_through) {
        tell(waiter, queue);
    }
}

/* The lock is held. */
static void sign_off(const ferry_waiter *waiter, ferry_queue *queue) {
    ferry_waiter **link = &queue->waiters;
    while (*link != waiter) {
        link = &(*link)->next;
    }
    *link = waiter->next;
    if (waiter->failed_at == 0 || waiter->failed_at != queue->failed_at) {
        return;
    }
    if (queue->skip_through == UINT64_MAX) {
        ferry_tell_submitters(queue);
        queue->skip_through = queue->submitted;
    }
    if (queue->reported_through < waiter->target) {
        queue->reported_through = waiter->target;
    }
}

static ferry_status await(ferry_queue *queue, uint64_t position, const char *call) {
    return ferry_wait_unless_deadlocked(call,
                                        (ferry_wait_edge){.awaited_id = queue->id,
                                                          .counter = &queue->completed,
                                                          .target = position},
                                        queue->device);
}

/* A failure that it was told of is left for a wait that ends. */
static ferry_status give_up(ferry_waiter *waiter, ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    waiter->failed_at = 0;
    sign_off(waiter, queue);
    pthread_mutex_unlock(&queue->lock);
    ferry_clock_clear(&waiter->covered);
    return ferry_failed_status();
}

ferry_status ferry_wait_end(ferry_waiter *waiter, ferry_queue *queue, const char *call) {
    if (await(queue, waiter->target, call) != FERRY_OK) {
        return give_up(waiter, queue);
    }
    ferry_status status =
        ferry_backend_status(call, queue->device, ferry_queue_wait_until(queue, waiter->target));
    pthread_mutex_lock(&queue->lock);
    ferry_queue_check_kernel_error(queue, waiter->target);
    sign_off(waiter, queue);
    /* One that the caller has missed is the earlier of the two. */
    bool failed = ferry_missed_failure(queue, &waiter->failure, true) || waiter->failed_at != 0;
    pthread_mutex_unlock(&queue->lock);
    void (*after_wait)(ferry_queue *) = queue->attachments.after_wait;
    if (after_wait != NULL) {
        after_wait(queue);
    }
    ferry_clock_finish(&waiter->covered);
    ferry_clock_clear(&waiter->covered);
    return failed ? ferry_fail_wait(call, &waiter->failure)
                  : ferry_mention_refusal(call, queue->id, status);
}

ferry_status ferry_queue_check_can_wait(const ferry_queue *queue, const char *call) {
    if (ferry_queue_of_host_function() == queue) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "queue would wait for the host function that makes this call; wait outside it");
    }
    return ferry_check_process(call);
}

ferry_status ferry_queue_check_will_finish(ferry_queue *queue, const char *call) {
    ferry_status status = ferry_queue_check_can_wait(queue, call);
    return status == FERRY_OK && ferry_queue_of_host_function() != NULL
               ? await(queue, ferry_queue_position(queue), call)
               : status;
}

ferry_status ferry_queue_finish(ferry_queue *queue, const char *call) {
    ferry_status status = ferry_queue_check_can_wait(queue, call);
    if (status != FERRY_OK) {
        return status;
    }
    ferry_waiter waiter;
    pthread_mutex_lock(&queue->lock);
    ferry_wait_begin(&waiter, queue);
    pthread_mutex_unlock(&queue->lock);
    return ferry_wait_end(&waiter, queue, call);
}

ferry_status ferry_queue_plain_wait(ferry_queue *queue, const char *call) {
    ferry_status status = ferry_queue_check_will_finish(queue, call);
    return status == FERRY_OK ? ferry_take_refusal(call, queue->id, ferry_queue_finish(queue, call))
                              : status;
}

/* The stream holds only work that is not waiting for the caller. */
static bool await_unless_deadlocked(ferry_queue *queue, uint64_t position) {
    const ferry_failure earlier = *ferry_thread_failure();
    const ferry_wait_edge wait_edge = {.awaited_id = queue->id,
                                       .counter = &queue->completed,
                                       .target = position,
                                       .gives_way = true};
    bool has_ended = ferry_wait_unless_deadlocked("", wait_edge, queue->device) == FERRY_OK;
    *ferry_thread_failure() = earlier;
    (void)(has_ended ? ferry_queue_wait_until(queue, position) : ferry_stream_wait(queue->stream));
    return has_ended;
}

bool ferry_queue_wait_quietly(ferry_queue *queue) {
    if (ferry_queue_of_host_function() == queue) {
        return false;
    }
    ferry_vector_clock covered = {0};
    pthread_mutex_lock(&queue->lock);
    uint64_t position = queue->submitted;
    if (queue->order != NULL) {
        ferry_checker.read_clock_now(&covered, queue->order);
    }
    pthread_mutex_unlock(&queue->lock);
    bool has_ended = queue->finished >= position || await_unless_deadlocked(queue, position);
    if (has_ended) {
        ferry_clock_finish(&covered);
    }
    ferry_clock_clear(&covered);
    return has_ended;
}

void ferry_queue_drain(ferry_queue *queue) {
    uint64_t position = ferry_queue_position(queue);
    if (ferry_queue_of_host_function() == queue || await(queue, position, "exit") != FERRY_OK) {
        return;
    }
    /* A fault that is known has been reported. A reset has destroyed the stream. */
    const ferry_device_backend *backend = queue->device->backend;
    if (ferry_device_fault(queue->device) != NULL ||
        (backend->is_reset != NULL && backend->is_reset(queue->device))) {
        return;
    }
    ferry_status status =
        queue->finished >= position
            ? FERRY_OK
            : ferry_backend_status("exit", queue->device, ferry_queue_wait_until(queue, position));
    pthread_mutex_lock(&queue->lock);
    ferry_queue_check_kernel_error(queue, position);
    if (status != FERRY_OK) {
        ferry_queue_fail_at(queue, position, ferry_thread_failure());
    }
    pthread_mutex_unlock(&queue->lock);
}

ferry_status ferry_queue_flush(ferry_queue *queue, const char *call) {
    if (ferry_queue_check_can_wait(queue, call) != FERRY_OK ||
        ferry_queue_check_live(queue, call) != FERRY_OK ||
        await(queue, ferry_queue_position(queue), call) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_failure failure;
    pthread_mutex_lock(&queue->lock);
    bool failed = ferry_missed_failure(queue, &failure, false);
    if (!failed && queue->skip_through == UINT64_MAX) {
        failure = queue->failure;
        failed = queue->failure_is_seen = true;
    }
    pthread_mutex_unlock(&queue->lock);
    return failed ? ferry_fail_wait(call, &failure)
                  : ferry_mention_refusal(call, queue->id, FERRY_OK);
}

bool ferry_queue_is_drained(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    bool drained = queue->pending.head == NULL && queue->finished == queue->submitted &&
                   queue->reported_through >= queue->skip_through;
    pthread_mutex_unlock(&queue->lock);
    return drained;
}

ferry_status ferry_queue_wait(ferry_queue *queue) {
    FERRY_CALL();
    ferry_status status = ferry_queue_check_live(queue, __func__);
    return status == FERRY_OK ? ferry_queue_plain_wait(queue, __func__) : status;
}
