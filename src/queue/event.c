#include "base/waiting.h"
#include "device/device.h"
#include "queue/deadlock.h"
#include "queue/state.h"
#include "queue/user_event.h"

#include <ferry/event.h>
#include <stdlib.h>

struct ferry_event {
    atomic_size_t references;
    ferry_device *device;
    uint64_t queue_id;
    const ferry_stream_backend *streams; /* if it goes on a stream; else NULL */
    int64_t number;
    ferry_vector_clock covered; /* in the checking mode */
    ferry_counter passed;       /* 0, then 1; the next five are set before that */
    ferry_stream_event native;  /* on a stream, which has then still to reach it */
    uint64_t time_ns;
    ferry_failure failure;
    ferry_pending_error
        *pending_error; /* if the commands up to `position` may yet raise a kernel error */
    uint64_t position;

    pthread_mutex_t lock; /* orders `parked` with the change of `passed` */
    ferry_queue *parked;
};

typedef struct event_command {
    ferry_command base;
    ferry_event *event;
    ferry_wait_edge wait_edge;
} event_command;

void ferry_event_destroy(ferry_event *event) {
    if (event != NULL && !ferry_is_forked() && --event->references == 0) {
        ferry_release_event(&event->native);
        ferry_pending_error_release(event->pending_error);
        ferry_clock_clear(&event->covered);
        ferry_counter_destroy(&event->passed);
        pthread_mutex_destroy(&event->lock);
        free(event);
    }
}

static bool has_passed(const ferry_event *event) {
    return ferry_counter_read(&event->passed) != 0;
}

bool ferry_event_done(const ferry_event *event) {
    if (event == NULL || ferry_is_forked()) {
        return true;
    }
    bool done = has_passed(event) && !ferry_event_is_pending(event->native);
    if (done) {
        ferry_clock_finish(&event->covered);
    }
    return done;
}

/* The queue may run again although the caller's work before the event was skipped. */
static void join_queue(ferry_command *command, ferry_queue *queue) {
    (void)ferry_missed_failure(queue, &((event_command *)command)->event->failure, false);
}

static void record_record(ferry_command *command, ferry_queue *queue) {
    ferry_checker.read_clock(&((event_command *)command)->event->covered, queue->order);
}

static void record_wait(ferry_command *command, ferry_queue *queue) {
    ferry_checker.follow_clock(queue->order, &((event_command *)command)->event->covered);
}

static ferry_wait_edge wait_edge_on(ferry_event *event) {
    return (ferry_wait_edge){.awaited_id = event->queue_id, .counter = &event->passed, .target = 1};
}

static void retire(ferry_command *command) {
    ferry_wait_edge_end(&((event_command *)command)->wait_edge);
    ferry_event_destroy(((event_command *)command)->event);
}

static ferry_status keep_pending_error(ferry_event *event, ferry_queue *queue, const char *call) {
    pthread_mutex_lock(&queue->lock);
    bool may_raise = ferry_queue_may_raise(queue);
    event->pending_error = may_raise ? ferry_queue_pending_error(queue) : NULL;
    event->position = ferry_counter_read(&queue->completed);
    pthread_mutex_unlock(&queue->lock);
    return may_raise && event->pending_error == NULL ? ferry_fail_host_memory(call) : FERRY_OK;
}

static void pass(ferry_event *event) {
    pthread_mutex_lock(&event->lock);
    ferry_counter_increment(&event->passed);
    ferry_queue *next = event->parked;
    pthread_mutex_unlock(&event->lock);
    while (next != NULL) {
        ferry_queue *waiter = next;
        next = waiter->next_waiting;
        ferry_queue_resume(waiter);
    }
}

static ferry_status issue_record(ferry_command *command, ferry_queue *queue, ferry_stream *stream) {
    ferry_event *event = ((event_command *)command)->event;
    event->time_ns = ferry_now_ns();
    ferry_status status = FERRY_OK;
    if (stream != NULL) {
        bool sleeps = ferry_current_wait_mode() == FERRY_WAIT_SLEEP;
        status = ferry_backend_status(command->call, queue->device,
                                      ferry_record_event(stream, &event->native, sleeps));
    }
    if (stream != NULL && status == FERRY_OK) {
        status = keep_pending_error(event, queue, command->call);
    } else if (stream != NULL) {
        /* The event must still come after the work, since a free may rely on it. */
        (void)ferry_stream_wait(stream);
    }
    if (event->failure.status == FERRY_OK &&
        ferry_queue_pending_failure(queue, &event->failure) == NULL && status != FERRY_OK) {
        event->failure = *ferry_thread_failure();
    }

    pass(event);
    return status;
}

static ferry_status run_record(ferry_command *command, ferry_queue *queue) {
    return issue_record(command, queue, NULL);
}

static bool park_until_passed(ferry_command *command, ferry_queue *queue) {
    ferry_event *event = ((event_command *)command)->event;
    pthread_mutex_lock(&event->lock);
    bool parks = !has_passed(event);
    if (parks) {
        ferry_wait_edge_begin(&((event_command *)command)->wait_edge, queue->id);
        queue->next_waiting = event->parked;
        event->parked = queue;
    }
    pthread_mutex_unlock(&event->lock);
    /* Only the host can tell whether later work must be skipped for another queue's error. */
    if (!parks && event->queue_id != queue->id &&
        !ferry_pending_error_is_quiet(event->pending_error, event->position)) {
        command->on_stream = false;
        command->worker = ferry_worker_host;
    }
    return parks;
}

/* A kernel error precedes any failure that was known when it was recorded. */
static const ferry_failure *failure_of(const ferry_event *event, ferry_failure *kernel_error) {
    if (ferry_pending_error_failure(event->pending_error, event->position, kernel_error)) {
        return kernel_error;
    }
    return event->failure.status != FERRY_OK ? &event->failure : NULL;
}

/* The event has passed. Waits for its stream too, and leaves any failure as the thread's last. */
static ferry_status conclude(const ferry_event *event, const char *call) {
    const char *error = ferry_wait_for_event(event->native);
    ferry_failure kernel_error;
    const ferry_failure *failure = failure_of(event, &kernel_error);
    if (failure != NULL) {
        return ferry_fail_wait(call, failure);
    }
    return ferry_backend_status(call, event->device, error);
}

/* The message keeps to its cause, however many queues it passes through. */
static ferry_status pass_failure_on(const ferry_event *event, ferry_status otherwise) {
    ferry_failure kernel_error;
    const ferry_failure *failure = failure_of(event, &kernel_error);
    return failure != NULL ? ferry_raise(failure) : otherwise;
}

static ferry_status run_wait(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    const ferry_event *event = ((event_command *)command)->event;
    return pass_failure_on(event, conclude(event, command->call));
}

static ferry_status issue_wait(ferry_command *command, ferry_queue *queue, ferry_stream *stream) {
    const ferry_event *event = ((event_command *)command)->event;
    const char *error =
        event->native.handle != NULL ? stream->backend->follow_event(stream, event->native) : NULL;
    return pass_failure_on(event, ferry_backend_status(command->call, queue->device, error));
}

static ferry_status submit(const char *call, ferry_queue *queue, const ferry_command_type *type,
                           ferry_event *event) {
    /* Only a stream of the same GPU can wait for a native event and learn of a fault before it. */
    bool needs_thread = event->streams != NULL && (queue->stream->backend != event->streams ||
                                                   queue->device != event->device);
    event_command *command = ferry_command_create(
        call, type, needs_thread ? ferry_worker_host : ferry_worker_any, sizeof *command);
    if (command == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    bool is_wait = type->park != NULL;
    command->base.on_stream = is_wait ? !needs_thread : event->streams != NULL;
    command->base.arrow = is_wait ? -event->number : event->number;
    command->event = event;
    command->wait_edge = wait_edge_on(event);
    event->references++;
    return ferry_queue_submit(queue, &command->base);
}

static ferry_event *create(ferry_device *device) {
    ferry_event *event = calloc(1, sizeof *event);
    if (event != NULL) {
        event->references = 1;
        event->device = device;
        ferry_counter_init(&event->passed);
        ferry_mutex_init(&event->lock);
    }
    return event;
}

/* No queue's id gets so high. */
static const uint64_t user_event_bit = UINT64_C(1) << 63;

ferry_event *ferry_user_event_create(ferry_device *device) {
    ferry_event *event = create(device);
    if (event != NULL) {
        event->queue_id = user_event_bit | (uintptr_t)event;
    }
    return event;
}

const void *ferry_user_event_address(uint64_t awaited_id) {
    return awaited_id >= user_event_bit ? (const void *)(uintptr_t)(awaited_id - user_event_bit)
                                        : NULL;
}

void ferry_user_event_pass(ferry_event *event) {
    pass(event);
}

void ferry_event_retain(ferry_event *event) {
    event->references++;
}

ferry_event *ferry_event_record(ferry_queue *queue) {
    FERRY_CALL();
    static const ferry_command_type type = {.run = run_record,
                                            .issue = issue_record,
                                            .retire = retire,
                                            .join = join_queue,
                                            .record = record_record,
                                            .after_failure = true};
    if (queue == NULL) {
        (void)ferry_fail_null(__func__, "queue");
        return NULL;
    }
    ferry_event *event = create(queue->device);
    if (event == NULL) {
        (void)ferry_fail_host_memory(__func__);
        return NULL;
    }
    static _Atomic int64_t events_made;
    event->number = ++events_made;
    event->queue_id = queue->id;
    event->streams = queue->stream->backend->follow_event != NULL ? queue->stream->backend : NULL;
    if (submit(__func__, queue, &type, event) != FERRY_OK) {
        ferry_event_destroy(event);
        return NULL;
    }
    return event;
}

ferry_status ferry_queue_wait_event(ferry_queue *queue, ferry_event *event) {
    FERRY_CALL_ON(queue);
    /* A failed queue waits too: a free that follows may rely on it. */
    static const ferry_command_type type = {.run = run_wait,
                                            .issue = issue_wait,
                                            .retire = retire,
                                            .park = park_until_passed,
                                            .record = record_wait,
                                            .after_failure = true};
    if (queue == NULL || event == NULL) {
        return ferry_fail_null(__func__, queue == NULL ? "queue" : "event");
    }
    ferry_copy_refusal(queue->id, event->queue_id);
    return submit(__func__, queue, &type, event);
}

/* So that exit does not print it. */
static void note_failure_seen(ferry_queue *queue, void *event) {
    if (queue->id == ((const ferry_event *)event)->queue_id) {
        pthread_mutex_lock(&queue->lock);
        ferry_queue_check_kernel_error(queue, 0);
        queue->failure_is_seen = true;
        pthread_mutex_unlock(&queue->lock);
    }
}

static ferry_status wait_for(const char *call, const char *name, ferry_event *event) {
    if (event == NULL) {
        return ferry_fail_null(call, name);
    }
    const ferry_queue *own = ferry_queue_of_host_function();
    if (own != NULL && own->id == event->queue_id && !has_passed(event)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s comes after the host function that makes this call; wait outside it",
                          name);
    }
    if (ferry_check_process(call) != FERRY_OK ||
        ferry_wait_unless_deadlocked(call, wait_edge_on(event), event->device) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_status status = conclude(event, call);
    ferry_clock_finish(&event->covered);
    if (status != FERRY_OK) {
        ferry_each_queue(event->device, note_failure_seen, event);
    }
    return ferry_repeat_refusal(call, event->queue_id, status);
}

ferry_status ferry_event_wait(ferry_event *event) {
    FERRY_CALL();
    return wait_for(__func__, "event", event);
}

/* When an event happened on the host's clock, in seconds after `origin_ns`. A GPU has a clock of
 * its own, which a fresh event ties to the host's. */
static ferry_status time_of(double *seconds, const char *call, const ferry_event *event,
                            uint64_t origin_ns) {
    if (event->native.handle == NULL) {
        *seconds = (double)(int64_t)(event->time_ns - origin_ns) / 1e9;
        return FERRY_OK;
    }
    ferry_stream *stream = NULL;
    ferry_stream_event fresh = {0};
    const char *error = event->streams->create(&stream, event->device, (ferry_stream_owner){0});
    if (error == NULL) {
        error = ferry_record_event(stream, &fresh, false);
        event->streams->destroy(stream);
    }
    if (error == NULL) {
        (void)ferry_wait_for_event(fresh);
        double now = (double)(int64_t)(ferry_now_ns() - origin_ns) / 1e9;
        error = event->streams->time_between(seconds, event->native, fresh);
        *seconds = now - *seconds;
        ferry_release_event(&fresh);
    }
    return ferry_backend_status(call, event->device, error);
}

static ferry_status time_between(double *seconds, const char *call, const ferry_event *start,
                                 const ferry_event *end) {
    double from = 0;
    double to = 0;
    ferry_status status = FERRY_OK;
    if (start->native.handle != NULL && end->native.handle != NULL &&
        start->device == end->device) {
        status = ferry_backend_status(
            call, start->device, start->streams->time_between(&to, start->native, end->native));
    } else if (time_of(&from, call, start, start->time_ns) != FERRY_OK ||
               time_of(&to, call, end, start->time_ns) != FERRY_OK) {
        status = ferry_failed_status();
    }
    if (status == FERRY_OK) {
        *seconds = to - from;
    }
    return status;
}

ferry_status ferry_event_elapsed(double *seconds, ferry_event *start, ferry_event *end) {
    FERRY_CALL();
    if (seconds == NULL || end == NULL) {
        return ferry_fail_null(__func__, seconds == NULL ? "seconds" : "end");
    }
    ferry_status status = wait_for(__func__, "start", start);
    if (status == FERRY_OK) {
        status = wait_for(__func__, "end", end);
    }
    return status == FERRY_OK ? time_between(seconds, __func__, start, end) : status;
}
