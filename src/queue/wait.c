/* Waiting for a queue, and who is told of a failure.
 *
 * Every wait that is under way and covers the failed command gets the failure. So does a later one,
 * if it covers work that was skipped after the others had begun: no skipped work passes for done.
 */
#include "device/device.h"
#include "queue/lane.h"
#include "queue/queue.h"
#include "queue/stalls.h"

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
    for (ferry_waiter *waiter = queue->waiters; waiter != NULL; waiter = waiter->next) {
        /* An alarm can come to light after a failure that it precedes. */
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
    waiter->covered = (ferry_clock){0};
    if (queue->track != NULL) {
        ferry_order_lock();
        ferry_clock_read(&waiter->covered, queue->track);
        ferry_order_unlock();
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
        queue->skip_through = queue->submitted;
    }
    if (queue->reported_through < waiter->target) {
        queue->reported_through = waiter->target;
    }
}

static ferry_status await(ferry_queue *queue, uint64_t position, const char *call) {
    return ferry_stall_wait(
        call,
        (ferry_stall){.awaited_id = queue->id, .counter = &queue->completed, .target = position},
        queue->device);
}

/* A failure that it was told of is left for a wait that ends. */
static ferry_status give_up(ferry_waiter *waiter, ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    waiter->failed_at = 0;
    sign_off(waiter, queue);
    pthread_mutex_unlock(&queue->lock);
    ferry_clock_clear(&waiter->covered);
    return ferry_last_status();
}

ferry_status ferry_wait_end(ferry_waiter *waiter, ferry_queue *queue, const char *call) {
    if (await(queue, waiter->target, call) != FERRY_OK) {
        return give_up(waiter, queue);
    }
    ferry_status status =
        ferry_driver_status(call, queue->device, ferry_queue_wait_until(queue, waiter->target));
    pthread_mutex_lock(&queue->lock);
    if (queue->stream != NULL) {
        ferry_queue_check_alarms(queue, waiter->target);
    }
    sign_off(waiter, queue);
    pthread_mutex_unlock(&queue->lock);
    ferry_clock_finish(&waiter->covered);
    ferry_clock_clear(&waiter->covered);
    return waiter->failed_at != 0
               ? ferry_fail(waiter->failure.status, call, "%s", waiter->failure.message)
               : status;
}

ferry_status ferry_queue_check_can_wait(const ferry_queue *queue, const char *call) {
    if (ferry_queue_of_host_function() == queue) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "queue would wait for the host function that makes this call; wait outside it");
    }
    return ferry_lanes_check_process(call);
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

ferry_status ferry_queue_flush(ferry_queue *queue, const char *call) {
    if (ferry_queue_check_can_wait(queue, call) != FERRY_OK ||
        ferry_queue_check_live(queue, call) != FERRY_OK ||
        await(queue, ferry_queue_position(queue), call) != FERRY_OK) {
        return ferry_last_status();
    }
    ferry_status status = FERRY_OK;
    pthread_mutex_lock(&queue->lock);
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
