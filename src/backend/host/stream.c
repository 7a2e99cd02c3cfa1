/* The host has no engine apart from its cores. So its streams accept nothing, and are always
 * idle. */
#include "backend/host/backend.h"
#include "backend/host_event.h"

#include <stdlib.h>

static size_t max_shared_bytes(const ferry_device *device) {
    return device->max_shared_bytes;
}

static const char *create(ferry_stream **stream, const ferry_device *device,
                          ferry_stream_owner owner) {
    (void)owner;
    *stream = malloc(sizeof **stream);
    if (*stream == NULL) {
        return ferry_out_of_memory;
    }
    **stream = (ferry_stream){.backend = &ferry_host_streams, .device = device};
    return NULL;
}

static void destroy(ferry_stream *stream) {
    free(stream);
}

static const char *wait_for_stream(ferry_stream *stream) {
    (void)stream;
    return NULL;
}

static bool is_busy(ferry_stream *stream) {
    (void)stream;
    return false;
}

static bool accepts_launch(const ferry_stream *stream, const ferry_loaded_kernel *loaded) {
    (void)stream, (void)loaded;
    return false;
}

static bool accepts_copy(const ferry_stream *stream, const ferry_strided_copy *copy) {
    (void)stream, (void)copy;
    return false;
}

static const char *record_event(ferry_stream *stream, void **handle, bool sleeps) {
    (void)stream, (void)sleeps;
    void *event = ferry_host_event_create();
    if (event == NULL) {
        return ferry_out_of_memory;
    }
    *handle = event;
    ferry_host_event_pass(event);
    return NULL;
}

const ferry_stream_backend ferry_host_streams = {
    .engine = FERRY_ENGINE_TASKS,
    .reports_failures = true,
    .max_shared_bytes = max_shared_bytes,
    .create = create,
    .destroy = destroy,
    .wait = wait_for_stream,
    .is_busy = is_busy,
    .accepts_launch = accepts_launch,
    .accepts_copy = accepts_copy,
    .record_event = record_event,
    .event_is_pending = ferry_host_event_is_pending,
    .wait_for_event = ferry_host_event_wait,
    .time_between = ferry_host_event_time,
    .destroy_event = ferry_host_event_destroy,
};
