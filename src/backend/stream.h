/* A stream runs a queue's copies and GPU kernels in order, apart from the thread that issues
 * them. One thread at a time issues those, and any may record an event. What it does not accept
 * runs on a worker. */
#ifndef FERRY_BACKEND_STREAM_H
#define FERRY_BACKEND_STREAM_H

#include "backend/device.h"
#include "base/status.h"

typedef struct ferry_stream_backend ferry_stream_backend;

/* A stream that `reports_failures` calls this after each copy and launch, with the failure if there
 * was one. It then skips all copies and launches up to the position that this returns. Those of the
 * same position still run unless one has failed, since a call that finds bad input finishes. */
typedef struct ferry_stream_owner {
    uint64_t (*after_operation)(void *context, uint64_t position, const ferry_failure *failure);
    void *context;
} ferry_stream_owner;

/* The first member of each back end's own struct. */
typedef struct ferry_stream {
    const ferry_stream_backend *backend;
    const ferry_device *device;
    uint64_t position; /* the owner's number for what it is issuing: from 1, and rising */
} ferry_stream;

/* A point on a stream, which may outlive it. A NULL `handle` is none. */
typedef struct ferry_stream_event {
    const ferry_stream_backend *backend;
    const ferry_device *device;
    void *handle;
} ferry_stream_event;

typedef struct ferry_stream_graph ferry_stream_graph;

/* One piece of a launch on a GPU. A stream copies what it needs of it. */
typedef struct ferry_gpu_launch {
    const char *call;
    const ferry_detail_kernel *kernel;
    const ferry_loaded_kernel *loaded; /* if the stream `needs_loaded_kernels` */
    const ferry_detail_grid *grid;
    const void *arguments;
    uint32_t shared_bytes;
    uint32_t call_number; /* these two are as in detail/kernel/gpu_args.h */
    uintptr_t stop_flag;
} ferry_gpu_launch;

/* A launch in one dimension of a kernel whose parameters are each a word. */
typedef struct ferry_word_launch {
    const ferry_loaded_kernel *loaded;
    uint32_t blocks, threads;
    size_t word_count;
} ferry_word_launch;

struct ferry_stream_backend {
    ferry_engine engine;
    bool needs_loaded_kernels;
    bool reports_failures; /* else the owner must stop later kernels itself, by a stop flag */
    size_t (*max_shared_bytes)(const ferry_device *device);

    const char *(*create)(ferry_stream **stream, const ferry_device *device,
                          ferry_stream_owner owner);
    /* Work that has been issued still runs, and the owner hears no more once this has returned. */
    void (*destroy)(ferry_stream *stream);
    const char *(*wait)(ferry_stream *stream);
    bool (*is_busy)(ferry_stream *stream);

    /* The first is for a kernel on its own device. `loaded` may be NULL unless the stream needs
     * it. */
    bool (*accepts_launch)(const ferry_stream *stream, const ferry_loaded_kernel *loaded);
    bool (*accepts_copy)(const ferry_stream *stream, const ferry_strided_copy *copy);

    /* These three may be NULL if it accepts nothing. */
    const char *(*launch)(ferry_stream *stream, const ferry_gpu_launch *launch);
    /* If it `takes_source`, which is flat and pageable, that may end once this has returned. */
    const char *(*copy)(ferry_stream *stream, const char *call, const ferry_strided_copy *copy,
                        bool takes_source);
    /* Whether it is as fast as any other method at a copy with gaps that it accepts. A kernel could
     * move words of `word_bytes`. */
    bool (*is_fast_at)(const ferry_strided_copy *copy, size_t word_bytes);

    /* The first leaves `*handle` alone if it fails. Waits for the event sleep or spin. */
    const char *(*record_event)(ferry_stream *stream, void **handle, bool sleeps);
    bool (*event_is_pending)(ferry_stream_event event);
    const char *(*wait_for_event)(ferry_stream_event event);
    const char *(*time_between)(double *seconds, ferry_stream_event start, ferry_stream_event end);
    void (*destroy_event)(ferry_stream_event event);

    /* The rest may be NULL. */

    /* Needed for the program's own regions. */
    const char *(*launch_words)(ferry_stream *stream, const ferry_word_launch *launch,
                                const uint64_t *words);
    /* Whether issuing more would block. */
    bool (*is_full)(ferry_stream *stream);
    /* Needed for stop flags. */
    const char *(*set)(ferry_stream *stream, void *memory, unsigned char value, size_t bytes);
    /* Holds later work until an event of the same device. Without this, a queue's events are not
     * put on its stream. */
    const char *(*follow_event)(ferry_stream *stream, ferry_stream_event event);

    /* The first gives a stream that only takes launches and copies, and the second makes them a
     * graph, if that is `wanted`, and ends that stream. Each returns NULL if the driver
     * declines. */
    ferry_stream *(*begin_graph)(const ferry_device *device);
    ferry_stream_graph *(*end_graph)(ferry_stream *recording, bool wanted);
    const char *(*launch_graph)(ferry_stream *stream, ferry_stream_graph *graph);
    /* Launches that have been issued still run. */
    void (*destroy_graph)(const ferry_device *device, ferry_stream_graph *graph);

    /* The driver's own stream, on which the program may put work of its own. */
    void *(*native_handle)(const ferry_stream *stream);
};

static inline const char *ferry_stream_wait(ferry_stream *stream) {
    return stream->backend->wait(stream);
}

static inline bool ferry_stream_is_busy(ferry_stream *stream) {
    return stream->backend->is_busy(stream);
}

static inline const char *ferry_record_event(ferry_stream *stream, ferry_stream_event *event,
                                             bool sleeps) {
    *event = (ferry_stream_event){stream->backend, stream->device, NULL};
    return stream->backend->record_event(stream, &event->handle, sleeps);
}

/* These three accept an event that is none. */
static inline bool ferry_event_is_pending(ferry_stream_event event) {
    return event.handle != NULL && event.backend->event_is_pending(event);
}

static inline const char *ferry_wait_for_event(ferry_stream_event event) {
    return event.handle != NULL ? event.backend->wait_for_event(event) : NULL;
}

static inline void ferry_release_event(ferry_stream_event *event) {
    if (event->handle != NULL) {
        event->backend->destroy_event(*event);
        event->handle = NULL;
    }
}

#endif
