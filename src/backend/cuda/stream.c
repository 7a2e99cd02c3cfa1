/* Streams, events and graphs. */
#include "backend/cuda/parts.h"

#include <stdlib.h>

static CUstream handle_of(const ferry_stream *stream) {
    return ((const ferry_cuda_stream *)stream)->handle;
}

static ferry_cuda_stream *new_stream(const ferry_device *device) {
    ferry_cuda_stream *own = malloc(sizeof *own);
    if (own != NULL) {
        *own = (ferry_cuda_stream){.base = {.backend = &ferry_cuda_streams, .device = device}};
    }
    return own;
}

static const char *create(ferry_stream **stream, const ferry_device *device,
                          ferry_stream_owner owner) {
    (void)owner;
    ferry_cuda_stream *own = new_stream(device);
    if (own == NULL) {
        return ferry_out_of_memory;
    }
    CUresult code = IN_CONTEXT(device, cuStreamCreate(&own->handle, CU_STREAM_NON_BLOCKING));
    if (code != CUDA_SUCCESS) {
        free(own);
        return code == CUDA_ERROR_OUT_OF_MEMORY ? "it has no memory for a stream"
                                                : ferry_cuda_error_of(code);
    }
    *stream = &own->base;
    return NULL;
}

static void destroy(ferry_stream *stream) {
    IN_CONTEXT(stream->device, cuStreamDestroy(handle_of(stream)));
    free(stream);
}

static const char *wait_for_stream(ferry_stream *stream) {
    return ferry_cuda_error_of(IN_CONTEXT(stream->device, cuStreamSynchronize(handle_of(stream))));
}

static bool is_busy(ferry_stream *stream) {
    return IN_CONTEXT(stream->device, cuStreamQuery(handle_of(stream))) == CUDA_ERROR_NOT_READY;
}

static size_t max_shared_bytes(const ferry_device *device) {
    return context_of(device)->max_shared_bytes;
}

static bool accepts_launch(const ferry_stream *stream, const ferry_loaded_kernel *loaded) {
    (void)stream;
    return loaded->obstacle == NULL;
}

static const char *set(ferry_stream *stream, void *memory, unsigned char value, size_t bytes) {
    return ferry_cuda_error_of(ISSUE_IN_CONTEXT(
        stream->device, cuMemsetD8Async((CUdeviceptr)memory, value, bytes, handle_of(stream))));
}

static const char *record_event(ferry_stream *stream, void **handle, bool sleeps) {
    CUevent made = NULL;
    CUresult code = IN_CONTEXT(
        stream->device, cuEventCreate(&made, sleeps ? CU_EVENT_BLOCKING_SYNC : CU_EVENT_DEFAULT));
    if (code != CUDA_SUCCESS) {
        return ferry_cuda_error_of(code);
    }
    code = IN_CONTEXT(stream->device, cuEventRecord(made, handle_of(stream)));
    if (code == CUDA_SUCCESS) {
        *handle = made;
    } else {
        IN_CONTEXT(stream->device, cuEventDestroy(made));
    }
    return ferry_cuda_error_of(code);
}

static bool event_is_pending(ferry_stream_event event) {
    return IN_CONTEXT(event.device, cuEventQuery(event.handle)) == CUDA_ERROR_NOT_READY;
}

static const char *wait_for_event(ferry_stream_event event) {
    return ferry_cuda_error_of(IN_CONTEXT(event.device, cuEventSynchronize(event.handle)));
}

static const char *time_between(double *seconds, ferry_stream_event start, ferry_stream_event end) {
    float milliseconds = 0;
    CUresult code =
        IN_CONTEXT(start.device, cuEventElapsedTime(&milliseconds, start.handle, end.handle));
    *seconds = (double)milliseconds / 1e3;
    return ferry_cuda_error_of(code);
}

static void destroy_event(ferry_stream_event event) {
    IN_CONTEXT(event.device, cuEventDestroy(event.handle));
}

static const char *follow_event(ferry_stream *stream, ferry_stream_event event) {
    return ferry_cuda_error_of(
        ISSUE_IN_CONTEXT(stream->device, cuStreamWaitEvent(handle_of(stream), event.handle, 0)));
}

/* A graph is built node by node. Capturing a stream would break any other thread's wait for the
 * whole context. */
static ferry_stream *begin_graph(const ferry_device *device) {
    ferry_cuda_stream *own = new_stream(device);
    if (own == NULL || IN_CONTEXT(device, cuGraphCreate(&own->graph, 0)) != CUDA_SUCCESS) {
        free(own);
        return NULL;
    }
    return &own->base;
}

static ferry_stream_graph *end_graph(ferry_stream *recording, bool wanted) {
    CUgraph nodes = ((ferry_cuda_stream *)recording)->graph;
    CUgraphExec graph = NULL;
    bool made = wanted && IN_CONTEXT(recording->device,
                                     cuGraphInstantiateWithFlags(&graph, nodes, 0)) == CUDA_SUCCESS;
    IN_CONTEXT(recording->device, cuGraphDestroy(nodes));
    free(recording);
    return made ? (ferry_stream_graph *)graph : NULL;
}

static const char *launch_graph(ferry_stream *stream, ferry_stream_graph *graph) {
    return ferry_cuda_error_of(
        ISSUE_IN_CONTEXT(stream->device, cuGraphLaunch((CUgraphExec)graph, handle_of(stream))));
}

static void destroy_graph(const ferry_device *device, ferry_stream_graph *graph) {
    IN_CONTEXT(device, cuGraphExecDestroy((CUgraphExec)graph));
}

static void *native_handle(const ferry_stream *stream) {
    return handle_of(stream);
}

const ferry_stream_backend ferry_cuda_streams = {
    .engine = FERRY_ENGINE_STREAM,
    .needs_loaded_kernels = true,
    .max_shared_bytes = max_shared_bytes,
    .create = create,
    .destroy = destroy,
    .wait = wait_for_stream,
    .is_busy = is_busy,
    .accepts_launch = accepts_launch,
    .accepts_copy = ferry_cuda_accepts_copy,
    .launch = ferry_cuda_issue_launch,
    .copy = ferry_cuda_issue_copy,
    .is_fast_at = ferry_cuda_is_fast_at,
    .record_event = record_event,
    .event_is_pending = event_is_pending,
    .wait_for_event = wait_for_event,
    .time_between = time_between,
    .destroy_event = destroy_event,
    .launch_words = ferry_cuda_launch_words,
    .set = set,
    .follow_event = follow_event,
    .begin_graph = begin_graph,
    .end_graph = end_graph,
    .launch_graph = launch_graph,
    .destroy_graph = destroy_graph,
    .native_handle = native_handle,
};
