/* The CUDA driver, which is loaded at run time. The cuda*.c files hold all that Ferry knows of it.
 *
 * Any thread may make any call; its own current context is left as it was. A call that returns text
 * gives NULL if it worked, and else the driver's words for why not.
 */
#ifndef FERRY_BACKEND_CUDA_DEVICE_H
#define FERRY_BACKEND_CUDA_DEVICE_H

#include <ferry/status.h>

typedef struct ferry_cuda_context ferry_cuda_context;
typedef struct ferry_cuda_module ferry_cuda_module;
typedef struct ferry_cuda_function ferry_cuda_function;
typedef struct CUstream_st ferry_cuda_stream;
typedef struct ferry_cuda_event ferry_cuda_event;
typedef struct ferry_cuda_graph ferry_cuda_graph;

typedef struct ferry_cuda_gpu {
    char model[128];
    int architecture; /* 90 for sm_90 */
    size_t memory_total, compute_units;
    size_t max_shared_bytes, max_shared_bytes_on_request;
} ferry_cuda_gpu;

/* Loads the driver, once. */
const char *ferry_cuda_load_driver(void);

/* Whether there is an NVIDIA GPU for this process, even if the driver does not work. */
bool ferry_cuda_has_gpus(void);

const char *ferry_cuda_describe(ferry_cuda_gpu *gpu, int ordinal);

/* Takes a GPU's primary context, which is libomptarget's too. */
const char *ferry_cuda_open(ferry_cuda_context **opened, int ordinal);
void ferry_cuda_close(ferry_cuda_context *context);

/* False after the program has reset the GPU. */
bool ferry_cuda_is_active(const ferry_cuda_context *context);

/* Lets copies of `context` go straight to `peer`. The first only says whether that would work now,
 * which it does not a second time. */
bool ferry_cuda_can_join(ferry_cuda_context *context, const ferry_cuda_context *peer);
bool ferry_cuda_join(ferry_cuda_context *context, const ferry_cuda_context *peer);

/* What a thread had before it entered a context. All zeros restores nothing. */
typedef struct ferry_cuda_caller {
    void *context;
    int capture_mode;
    bool restores_context, restores_mode;
} ferry_cuda_caller;

/* These go around code that calls the driver. With NULL, that code chooses its own context. */
ferry_cuda_caller ferry_cuda_enter(const ferry_cuda_context *context);
void ferry_cuda_leave(ferry_cuda_caller caller);

/* The fault that has ruined the context for good, if a call here has met one. */
const char *ferry_cuda_fault(const ferry_cuda_context *context);

/* How many of this thread's calls have failed for lack of memory. */
size_t ferry_cuda_shortages(void);

/* Why this thread's last failed call was refused, or NULL if that was for lack of memory. */
const char *ferry_cuda_take_refusal(void);

/* Unlike libomptarget's, these neither print nor abort when they fail. */
void *ferry_cuda_alloc(ferry_cuda_context *context, size_t bytes, bool pinned);
void ferry_cuda_free(ferry_cuda_context *context, void *pointer, bool pinned);
size_t ferry_cuda_free_memory(ferry_cuda_context *context);

/* Pinned memory is the host's, and kernels reach it at the same address. */
const char *ferry_cuda_pin(ferry_cuda_context *context, void *pointer, size_t bytes);
void ferry_cuda_unpin(ferry_cuda_context *context, void *pointer);
/* Whether it was all pinned at once. The driver copies no range that spans two registrations. */
bool ferry_cuda_is_pinned(ferry_cuda_context *context, const void *pointer, size_t bytes);

typedef struct ferry_cuda_memory {
    /* Managed memory counts as pinned, since the host and every GPU reach it. */
    enum { ferry_cuda_pageable, ferry_cuda_pinned, ferry_cuda_device } kind;
    bool is_reachable;
    int ordinal;
    char *begin; /* of the allocation */
    size_t bytes;
} ferry_cuda_memory;

/* `context` may be that of any GPU, or NULL once the driver is loaded. */
ferry_cuda_memory ferry_cuda_memory_at(ferry_cuda_context *context, const void *pointer);

/* Whether the driver's waits spin or sleep, for the whole process. */
void ferry_cuda_set_spinning(ferry_cuda_context *context, bool spinning);

/* Whether a kernel can reach `pointer`, as far as the driver says. */
bool ferry_cuda_reaches(ferry_cuda_context *context, const void *pointer);

typedef struct ferry_cuda_function_limits {
    size_t max_group_size, static_shared_bytes;
} ferry_cuda_function_limits;

/* Each returns NULL if the driver refuses. A module is never unloaded. */
ferry_cuda_module *ferry_cuda_load(ferry_cuda_context *context, const void *image);
ferry_cuda_function *ferry_cuda_find(ferry_cuda_context *context, ferry_cuda_module *module,
                                     const char *name, ferry_cuda_function_limits *limits);

/* Writes a module's variable, if it has one of that name. False if that has another size. */
bool ferry_cuda_set_variable(ferry_cuda_context *context, ferry_cuda_module *module,
                             const char *name, const void *value, size_t bytes);

const char *ferry_cuda_stream_create(ferry_cuda_context *context, ferry_cuda_stream **stream);
void ferry_cuda_stream_destroy(ferry_cuda_context *context, ferry_cuda_stream *stream);
const char *ferry_cuda_stream_wait(ferry_cuda_context *context, ferry_cuda_stream *stream);
bool ferry_cuda_stream_is_busy(ferry_cuda_context *context, ferry_cuda_stream *stream);

typedef struct ferry_cuda_launch {
    ferry_cuda_function *function;
    uint32_t blocks[3], threads[3], shared_bytes;
    void *parameters;
    size_t parameter_bytes;
} ferry_cuda_launch;

/* `count` runs of `run` bytes, in device or pinned memory. */
typedef struct ferry_cuda_copy {
    void *dst;
    const void *src;
    size_t dst_pitch, src_pitch, run, count;
} ferry_cuda_copy;

enum {
    ferry_cuda_max_pitch = INT32_MAX,
    ferry_cuda_max_blocks_yz = 65535,
    ferry_cuda_max_threads_z = 64
};

/* These put work on a stream. */
const char *ferry_cuda_issue_launch(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                    ferry_cuda_launch *launch);
const char *ferry_cuda_issue_copy(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                  const ferry_cuda_copy *copy);
const char *ferry_cuda_issue_set(ferry_cuda_context *context, ferry_cuda_stream *stream, void *dst,
                                 unsigned char value, size_t bytes);
const char *ferry_cuda_issue_wait(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                  ferry_cuda_event *event);
const char *ferry_cuda_graph_launch(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                    ferry_cuda_graph *graph);
/* It makes the event, whose waits sleep or spin. */
const char *ferry_cuda_issue_event(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                   ferry_cuda_event **event, bool sleeps);

bool ferry_cuda_event_is_pending(ferry_cuda_context *context, ferry_cuda_event *event);
const char *ferry_cuda_event_wait(ferry_cuda_context *context, ferry_cuda_event *event);
const char *ferry_cuda_event_elapsed(ferry_cuda_context *context, double *seconds,
                                     ferry_cuda_event *start, ferry_cuda_event *end);
void ferry_cuda_event_destroy(ferry_cuda_context *context, ferry_cuda_event *event);

/* Gives a stream that takes only this thread's launches and copies, and makes them a graph. Both
 * return NULL if the driver declines, and the second also if the graph is not `wanted`. */
ferry_cuda_stream *ferry_cuda_recording_begin(ferry_cuda_context *context);
ferry_cuda_graph *ferry_cuda_recording_end(ferry_cuda_context *context, bool wanted);
/* Launches that have been issued still run. Accepts NULL. */
void ferry_cuda_graph_destroy(ferry_cuda_context *context, ferry_cuda_graph *graph);

#endif
