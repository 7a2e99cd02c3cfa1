/* Streams, events and graphs. */
#include "backend/cuda/driver.h"

enum { not_ready = 600, stream_non_blocking = 1, event_sleeps = 1 };

/* A graph is built node by node. Capturing a stream would break any other thread's wait for the
 * whole context. */
static _Thread_local struct {
    void *graph, *last_node;
} recording;

static bool is_recording(const ferry_cuda_stream *stream) {
    return stream == (const void *)&recording;
}

#define ADD_NODE(context, function, ...)                                                           \
    __extension__({                                                                                \
        void *before = recording.last_node;                                                        \
        ferry_cuda_error_of(IN_CONTEXT(context, function(&recording.last_node, recording.graph,    \
                                                         &before, before != NULL, __VA_ARGS__)));  \
    })

const char *ferry_cuda_stream_create(ferry_cuda_context *context, ferry_cuda_stream **stream) {
    return ferry_cuda_error_of(IN_CONTEXT(context, cuStreamCreate(stream, stream_non_blocking)));
}

void ferry_cuda_stream_destroy(ferry_cuda_context *context, ferry_cuda_stream *stream) {
    IN_CONTEXT(context, cuStreamDestroy_v2(stream));
}

const char *ferry_cuda_stream_wait(ferry_cuda_context *context, ferry_cuda_stream *stream) {
    return ferry_cuda_error_of(IN_CONTEXT(context, cuStreamSynchronize(stream)));
}

bool ferry_cuda_stream_is_busy(ferry_cuda_context *context, ferry_cuda_stream *stream) {
    return IN_CONTEXT(context, cuStreamQuery(stream)) == not_ready;
}

const char *ferry_cuda_issue_launch(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                    ferry_cuda_launch *launch) {
    /* One block of parameters is quicker than a pointer to each. */
    enum { block_address = 1, block_size = 2 };
    void *options[] = {(void *)block_address, launch->parameters, (void *)block_size,
                       &launch->parameter_bytes, NULL};
    const uint32_t *blocks = launch->blocks;
    const uint32_t *threads = launch->threads;
    if (is_recording(stream)) {
        const kernel_node node = {launch->function,
                                  {blocks[0], blocks[1], blocks[2]},
                                  {threads[0], threads[1], threads[2]},
                                  launch->shared_bytes,
                                  .options = options};
        return ADD_NODE(context, cuGraphAddKernelNode, &node);
    }
    return ferry_cuda_error_of(
        ISSUE_IN_CONTEXT(context, cuLaunchKernel(launch->function, blocks[0], blocks[1], blocks[2],
                                                 threads[0], threads[1], threads[2],
                                                 launch->shared_bytes, stream, NULL, options)));
}

static copy_side_3d side_of(const void *address, size_t pitch, size_t count) {
    return (copy_side_3d){.memory_type = memory_unified,
                          .address = address,
                          .pitch = count > 1 ? pitch : 0,
                          .height = count > 1 ? count : 0};
}

const char *ferry_cuda_issue_copy(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                  const ferry_cuda_copy *copy) {
    if (is_recording(stream)) {
        const copy_3d node = {side_of(copy->src, copy->src_pitch, copy->count),
                              side_of(copy->dst, copy->dst_pitch, copy->count), copy->run,
                              copy->count, 1};
        return ADD_NODE(context, cuGraphAddMemcpyNode, &node, context->native);
    }
    if (copy->count == 1) {
        return ferry_cuda_error_of(
            ISSUE_IN_CONTEXT(context, cuMemcpyAsync(copy->dst, copy->src, copy->run, stream)));
    }
    const copy_2d box = {
        {.memory_type = memory_unified, .address = copy->src, .pitch = copy->src_pitch},
        {.memory_type = memory_unified, .address = copy->dst, .pitch = copy->dst_pitch},
        copy->run,
        copy->count};
    return ferry_cuda_error_of(ISSUE_IN_CONTEXT(context, cuMemcpy2DAsync_v2(&box, stream)));
}

const char *ferry_cuda_issue_set(ferry_cuda_context *context, ferry_cuda_stream *stream, void *dst,
                                 unsigned char value, size_t bytes) {
    return ferry_cuda_error_of(
        ISSUE_IN_CONTEXT(context, cuMemsetD8Async(dst, value, bytes, stream)));
}

const char *ferry_cuda_issue_wait(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                  ferry_cuda_event *event) {
    return ferry_cuda_error_of(ISSUE_IN_CONTEXT(context, cuStreamWaitEvent(stream, event, 0)));
}

const char *ferry_cuda_issue_event(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                   ferry_cuda_event **event, bool sleeps) {
    ferry_cuda_event *made = NULL;
    result code = IN_CONTEXT(context, cuEventCreate(&made, sleeps ? event_sleeps : 0));
    if (code != success) {
        return ferry_cuda_error_of(code);
    }
    code = IN_CONTEXT(context, cuEventRecord(made, stream));
    if (code != success) {
        ferry_cuda_event_destroy(context, made);
        return ferry_cuda_error_of(code);
    }
    *event = made;
    return NULL;
}

bool ferry_cuda_event_is_pending(ferry_cuda_context *context, ferry_cuda_event *event) {
    return IN_CONTEXT(context, cuEventQuery(event)) == not_ready;
}

const char *ferry_cuda_event_wait(ferry_cuda_context *context, ferry_cuda_event *event) {
    return ferry_cuda_error_of(IN_CONTEXT(context, cuEventSynchronize(event)));
}

const char *ferry_cuda_event_elapsed(ferry_cuda_context *context, double *seconds,
                                     ferry_cuda_event *start, ferry_cuda_event *end) {
    float milliseconds = 0;
    result code = IN_CONTEXT(context, cuEventElapsedTime(&milliseconds, start, end));
    *seconds = (double)milliseconds / 1e3;
    return ferry_cuda_error_of(code);
}

void ferry_cuda_event_destroy(ferry_cuda_context *context, ferry_cuda_event *event) {
    IN_CONTEXT(context, cuEventDestroy_v2(event));
}

ferry_cuda_stream *ferry_cuda_recording_begin(ferry_cuda_context *context) {
    recording.last_node = NULL;
    return IN_CONTEXT(context, cuGraphCreate(&recording.graph, 0)) == success
               ? (ferry_cuda_stream *)&recording
               : NULL;
}

ferry_cuda_graph *ferry_cuda_recording_end(ferry_cuda_context *context, bool wanted) {
    ferry_cuda_graph *graph = NULL;
    bool made = wanted && IN_CONTEXT(context, cuGraphInstantiateWithFlags(&graph, recording.graph,
                                                                          0)) == success;
    IN_CONTEXT(context, cuGraphDestroy(recording.graph));
    return made ? graph : NULL;
}

const char *ferry_cuda_graph_launch(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                    ferry_cuda_graph *graph) {
    return ferry_cuda_error_of(ISSUE_IN_CONTEXT(context, cuGraphLaunch(graph, stream)));
}

void ferry_cuda_graph_destroy(ferry_cuda_context *context, ferry_cuda_graph *graph) {
    if (graph != NULL) {
        IN_CONTEXT(context, cuGraphExecDestroy(graph));
    }
}
