/* Commands that call the user's code: host functions, and functions that issue CUDA work. */
#include "device/device.h"
#include "queue/queue.h"
#include "queue/teams.h"

#include <ferry/cuda.h>
#include <stdalign.h>
#include <string.h>

typedef struct user_function {
    ferry_status (*on_host)(void *);
    ferry_status (*on_stream)(ferry_cuda_stream *, void *);
} user_function;

typedef struct user_call {
    ferry_command base;
    user_function function;
    void *arg;
    size_t arg_bytes;
    ferry_vector_clock earlier; /* in the checking mode; a recorded call has none */
    alignas(ferry_user_alignment) char storage[];
} user_call;

static _Thread_local ferry_queue *running_for;

ferry_queue *ferry_queue_of_host_function(void) {
    return running_for;
}

/* It may run on the user's own thread, whose last failure must outlast a success here. */
static ferry_status call_user(user_call *call, ferry_queue *queue, ferry_cuda_stream *stream) {
    ferry_failure *failure = ferry_thread_failure();
    ferry_status earlier = failure->status;
    bool was_new = failure->is_new;
    ferry_queue *outer = running_for;
    void *arg = call->arg_bytes == 0 ? call->arg : call->storage;
    failure->status = FERRY_OK;
    running_for = queue;
    ferry_caller outer_caller = ferry_caller_begin();
    ferry_user_function_begin();
    ferry_status returned =
        stream != NULL ? call->function.on_stream(stream, arg) : call->function.on_host(arg);
    ferry_user_function_end();
    ferry_status status = ferry_caller_end(outer_caller, returned);
    running_for = outer;
    if (status == FERRY_OK) {
        failure->status = failure->status != FERRY_OK ? failure->status : earlier;
        failure->is_new = was_new;
        return FERRY_OK;
    }
    if (returned == FERRY_OK) {
        return ferry_fail(status, call->base.call, "a call in a host function has failed: %s",
                          failure->message);
    }
    bool explained = failure->status == status;
    return ferry_fail(status, call->base.call, "a host function returned %s%s%s",
                      ferry_status_name(status), explained ? " after " : "",
                      explained ? failure->message : "");
}

static void record(ferry_command *command, ferry_queue *queue) {
    ferry_clock_read(&((user_call *)command)->earlier, queue->queue_order);
}

static void retire(ferry_command *command) {
    ferry_clock_clear(&((user_call *)command)->earlier);
}

static ferry_status run_host_function(ferry_command *command, ferry_queue *queue) {
    /* It may tell other threads how far the queue has got. */
    ferry_clock_finish(&((user_call *)command)->earlier);
    ferry_thread_failure()->message[0] = '\0';
    (void)ferry_device_make_default(queue->device);
    const ferry_cuda_context *context = queue->device->cuda;
    ferry_cuda_caller previous =
        context != NULL ? ferry_cuda_enter(context) : (ferry_cuda_caller){0};
    ferry_status status = call_user((user_call *)command, queue, NULL);
    ferry_cuda_leave(previous);
    return status;
}

static ferry_status issue_cuda_function(ferry_command *command, ferry_queue *queue,
                                        ferry_cuda_stream *stream) {
    ferry_cuda_caller previous = ferry_cuda_enter(queue->device->cuda);
    ferry_status status = call_user((user_call *)command, queue, stream);
    ferry_cuda_leave(previous);
    return status;
}

/* The task engine lends it a stream. */
static ferry_status run_cuda_function(ferry_command *command, ferry_queue *queue) {
    ferry_cuda_context *context = queue->device->cuda;
    ferry_cuda_stream *stream = NULL;
    ferry_status status = ferry_driver_status(command->call, queue->device,
                                              ferry_cuda_stream_create(context, &stream));
    if (status != FERRY_OK) {
        return status;
    }
    status = issue_cuda_function(command, queue, stream);
    const char *error = ferry_cuda_stream_wait(context, stream);
    ferry_cuda_stream_destroy(context, stream);
    return status != FERRY_OK ? status : ferry_driver_status(command->call, queue->device, error);
}

static ferry_status enqueue(const char *name, ferry_queue *queue, user_function function, void *arg,
                            size_t arg_bytes) {
    static const ferry_command_type host_type = {.run = run_host_function,
                                                 .retire = retire,
                                                 .record = record,
                                                 .calls_user = true,
                                                 .recordable = true};
    static const ferry_command_type cuda_type = {.run = run_cuda_function,
                                                 .issue = issue_cuda_function,
                                                 .calls_user = true,
                                                 .recordable = true};
    bool for_cuda = function.on_stream != NULL;
    if (queue == NULL || (function.on_host == NULL && !for_cuda)) {
        return ferry_fail_null(name, queue == NULL ? "queue" : "fn");
    }
    if (arg == NULL && arg_bytes != 0) {
        return ferry_fail(FERRY_ERR_ARGUMENT, name, "arg is NULL, but arg_bytes is %zu; pass 0",
                          arg_bytes);
    }
    if (arg_bytes > PTRDIFF_MAX) {
        return ferry_fail(FERRY_ERR_ARGUMENT, name, "arg_bytes is %zu; check for a negative size",
                          arg_bytes);
    }
    if (for_cuda && queue->device->cuda == NULL) {
        return ferry_fail(FERRY_ERR_NO_DEVICE, name, "queue is on %s; use one on an NVIDIA GPU",
                          queue->device->name);
    }
    user_call *call = ferry_command_create(name, for_cuda ? &cuda_type : &host_type,
                                           ferry_worker_host, sizeof *call + arg_bytes);
    if (call == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    call->base.issues_on = for_cuda ? queue->device : NULL;
    call->function = function;
    call->arg = arg;
    call->earlier = (ferry_vector_clock){0};
    call->arg_bytes = arg_bytes;
    if (arg_bytes != 0) {
        memcpy(call->storage, arg, arg_bytes);
    }
    return ferry_queue_submit(queue, &call->base);
}

ferry_status ferry_enqueue(ferry_queue *queue, ferry_status (*fn)(void *), void *arg,
                           size_t arg_bytes) {
    FERRY_CALL_ON(queue);
    return enqueue(__func__, queue, (user_function){.on_host = fn}, arg, arg_bytes);
}

ferry_status ferry_enqueue_cuda(ferry_queue *queue,
                                ferry_status (*fn)(struct CUstream_st *, void *), void *arg,
                                size_t arg_bytes) {
    FERRY_CALL_ON(queue);
    return enqueue(__func__, queue, (user_function){.on_stream = fn}, arg, arg_bytes);
}
