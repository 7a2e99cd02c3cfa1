/* ferry/cuda.h: a queue's stream, for programs that call CUDA themselves. */
#include "queue/host_function.h"
#include "queue/state.h"

#include <ferry/cuda.h>
#include <string.h>

typedef ferry_status cuda_function(struct CUstream_st *stream, void *arg);

static bool is_cuda_gpu(const ferry_device *device) {
    return device->backend->has_cuda_pointers;
}

static bool has_cuda_stream(const ferry_queue *queue) {
    return is_cuda_gpu(queue->device) && queue->stream->backend->native_handle != NULL;
}

static ferry_status invoke(void (*function)(void), void *arg, void *handle) {
    return ((cuda_function *)function)(handle, arg);
}

static ferry_status issue_function(ferry_command *command, ferry_queue *queue,
                                   ferry_stream *stream) {
    return ferry_call_user((ferry_user_call *)command, queue, invoke,
                           stream->backend->native_handle(stream));
}

/* On the task engine it is lent a CUDA stream. */
static ferry_status run_function(ferry_command *command, ferry_queue *queue) {
    const ferry_device *device = queue->device;
    ferry_stream *stream = NULL;
    const char *error = device->backend->streams->create(&stream, device, (ferry_stream_owner){0});
    if (error != NULL) {
        return ferry_backend_status(command->call, device, error);
    }
    ferry_status status = issue_function(command, queue, stream);
    error = ferry_stream_wait(stream);
    stream->backend->destroy(stream);
    return status != FERRY_OK ? status : ferry_backend_status(command->call, device, error);
}

ferry_status ferry_enqueue_cuda(ferry_queue *queue, cuda_function *fn, void *arg,
                                size_t arg_bytes) {
    FERRY_CALL_ON(queue);
    static const ferry_command_type type = {
        .run = run_function, .issue = issue_function, .calls_user = true, .recordable = true};
    ferry_user_call *call =
        ferry_user_call_create(__func__, &type, queue, (void (*)(void))fn, arg, arg_bytes);
    if (call == NULL) {
        return ferry_failed_status();
    }
    if (!is_cuda_gpu(queue->device)) {
        ferry_command_discard(&call->base);
        return ferry_fail(FERRY_ERR_NO_DEVICE, __func__,
                          "queue is on %s; use one on an NVIDIA GPU%s", queue->device->name,
                          FERRY_DETAIL_HAVE_PLAIN_GPUS ? ", in a build with FERRY_CUDA_BACKEND"
                                                       : "");
    }
    call->base.on_stream = has_cuda_stream(queue);
    return ferry_queue_submit(queue, &call->base);
}

struct CUstream_st *ferry_queue_cuda_stream(ferry_queue *queue) {
    FERRY_CALL();
    if (queue == NULL) {
        (void)ferry_fail_null(__func__, "queue");
        return NULL;
    }
    if (!has_cuda_stream(queue)) {
        ferry_note_failure(FERRY_ERR_ARGUMENT, __func__,
                           "queue is on the task engine of %s; use ferry_enqueue_cuda(), or "
                           "FERRY_QUEUE_STREAM_ENGINE on an NVIDIA GPU",
                           queue->device->name);
        return NULL;
    }
    return ferry_queue_flush(queue, __func__) == FERRY_OK
               ? queue->stream->backend->native_handle(queue->stream)
               : NULL;
}
