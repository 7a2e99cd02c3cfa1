#include "backend/host_event.h"

#include "base/counter.h"
#include "base/waiting.h"

#include <stdlib.h>

typedef struct host_event {
    atomic_uint references;
    uint64_t time_ns; /* set before `passed` */
    ferry_counter passed;
} host_event;

void *ferry_host_event_create(void) {
    host_event *event = malloc(sizeof *event);
    if (event != NULL) {
        atomic_init(&event->references, 2);
        ferry_counter_init(&event->passed);
    }
    return event;
}

static void release(host_event *event) {
    if (--event->references == 0) {
        ferry_counter_destroy(&event->passed);
        free(event);
    }
}

void ferry_host_event_pass(void *handle) {
    host_event *event = handle;
    event->time_ns = ferry_now_ns();
    ferry_counter_increment(&event->passed);
    release(event);
}

bool ferry_host_event_is_pending(ferry_stream_event event) {
    return ferry_counter_read(&((host_event *)event.handle)->passed) == 0;
}

const char *ferry_host_event_wait(ferry_stream_event event) {
    ferry_counter_wait(&((host_event *)event.handle)->passed, 1,
                       ferry_wait_spin_ns(event.device->kind));
    return NULL;
}

const char *ferry_host_event_time(double *seconds, ferry_stream_event start,
                                  ferry_stream_event end) {
    if (ferry_host_event_is_pending(start) || ferry_host_event_is_pending(end)) {
        return "an event has not been reached";
    }
    const host_event *from = start.handle;
    const host_event *to = end.handle;
    *seconds = (double)(int64_t)(to->time_ns - from->time_ns) / 1e9;
    return NULL;
}

void ferry_host_event_destroy(ferry_stream_event event) {
    release(event.handle);
}
