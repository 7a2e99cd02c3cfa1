#include "device/waiting.h"
#include "queue/queue.h"

#include <ferry/event.h>
#include <stdlib.h>

struct ferry_event {
    atomic_size_t references;
    ferry_device *device;
    uint64_t queue_id;
    ferry_counter passed; /* 0, then 1; `time_ns` and `failure` are set before that */
    uint64_t time_ns;
    ferry_failure failure;

    pthread_mutex_t lock; /* orders `parked` with the change of `passed` */
    ferry_queue *parked;
};

typedef struct event_command {
    ferry_command base;
    ferry_event *event;
} event_command;

void ferry_event_destroy(ferry_event *event) {
    if (event != NULL && --event->references == 0) {
        ferry_counter_destroy(&event->passed);
        pthread_mutex_destroy(&event->lock);
        free(event);
    }
}

bool ferry_event_done(const ferry_event *event) {
    return event == NULL || ferry_counter_read(&event->passed) != 0;
}

static ferry_status run_record(ferry_command *command, ferry_queue *queue) {
    ferry_event *event = ((event_command *)command)->event;
    event->time_ns = ferry_now_ns();
    (void)ferry_queue_pending_failure(queue, &event->failure);

    pthread_mutex_lock(&event->lock);
    ferry_counter_increment(&event->passed);
    ferry_queue *next = event->parked;
    pthread_mutex_unlock(&event->lock);
    while (next != NULL) {
        ferry_queue *waiter = next;
        next = waiter->next_waiting;
        ferry_queue_resume(waiter);
    }
    ferry_event_destroy(event);
    return FERRY_OK;
}

static bool park_until_passed(ferry_command *command, ferry_queue *queue) {
    ferry_event *event = ((event_command *)command)->event;
    pthread_mutex_lock(&event->lock);
    bool parks = !ferry_event_done(event);
    if (parks) {
        queue->next_waiting = event->parked;
        event->parked = queue;
    }
    pthread_mutex_unlock(&event->lock);
    return parks;
}

static ferry_status outcome(const ferry_event *event, const char *call) {
    ferry_status status = event->failure.status;
    return status == FERRY_OK ? FERRY_OK : ferry_fail(status, call, "%s", event->failure.message);
}

static ferry_status run_wait(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    ferry_event *event = ((event_command *)command)->event;
    ferry_status status = event->failure.status;
    if (status != FERRY_OK) {
        *ferry_thread_failure() = event->failure;
    }
    ferry_event_destroy(event);
    return status;
}

/* The command holds a reference until it has run. */
static ferry_status submit(const char *call, ferry_queue *queue, const ferry_command_type *type,
                           ferry_event *event) {
    event_command *command = ferry_command_create(call, type, ferry_lane_any, sizeof *command);
    if (command == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    command->event = event;
    event->references++;
    bool enqueued = false;
    ferry_status status = ferry_queue_submit(queue, &command->base, &enqueued);
    if (!enqueued) {
        event->references--;
    }
    return status;
}

ferry_event *ferry_event_record(ferry_queue *queue) {
    static const ferry_command_type type = {.run = run_record, .after_failure = true};
    if (queue == NULL) {
        (void)ferry_fail_null(__func__, "queue");
        return NULL;
    }
    ferry_event *event = calloc(1, sizeof *event);
    if (event == NULL) {
        (void)ferry_fail_host_memory(__func__);
        return NULL;
    }
    event->references = 1;
    event->device = queue->device;
    event->queue_id = queue->id;
    ferry_counter_init(&event->passed);
    ferry_mutex_init(&event->lock);
    if (submit(__func__, queue, &type, event) != FERRY_OK) {
        ferry_event_destroy(event);
        return NULL;
    }
    return event;
}

ferry_status ferry_queue_wait_event(ferry_queue *queue, ferry_event *event) {
    /* A failed queue waits too: a free that follows may rely on it. */
    static const ferry_command_type type = {
        .run = run_wait, .park = park_until_passed, .after_failure = true};
    if (queue == NULL || event == NULL) {
        return ferry_fail_null(__func__, queue == NULL ? "queue" : "event");
    }
    return submit(__func__, queue, &type, event);
}

static ferry_status wait_for(const char *call, const char *name, ferry_event *event) {
    if (event == NULL) {
        return ferry_fail_null(call, name);
    }
    const ferry_queue *own = ferry_queue_of_host_function();
    if (own != NULL && own->id == event->queue_id && !ferry_event_done(event)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s comes after the host function that makes this call; wait outside it",
                          name);
    }
    ferry_counter_wait(&event->passed, 1, ferry_wait_spin_ns(event->device));
    return outcome(event, call);
}

ferry_status ferry_event_wait(ferry_event *event) {
    return wait_for(__func__, "event", event);
}

ferry_status ferry_event_elapsed(double *seconds, ferry_event *start, ferry_event *end) {
    if (seconds == NULL || end == NULL) {
        return ferry_fail_null(__func__, seconds == NULL ? "seconds" : "end");
    }
    ferry_status status = wait_for(__func__, "start", start);
    if (status == FERRY_OK) {
        status = wait_for(__func__, "end", end);
    }
    if (status == FERRY_OK) {
        *seconds = (double)(int64_t)(end->time_ns - start->time_ns) / 1e9;
    }
    return status;
}
