#include "device/device.h"
#include "queue/queue.h"

#include <stdlib.h>
#include <string.h>

/* Enough for the copy of an argument that holds any vector type. */
enum { argument_alignment = 64 };

typedef struct host_call {
    ferry_command base;
    ferry_status (*fn)(void *);
    void *arg;
    size_t arg_bytes;
    char storage[];
} host_call;

static _Thread_local ferry_queue *running_for;

ferry_queue *ferry_queue_of_host_function(void) {
    return running_for;
}

static void *argument_of(host_call *call) {
    return call->arg_bytes == 0 ? call->arg
                                : call->storage + (-(uintptr_t)call->storage % argument_alignment);
}

static ferry_status run_host_call(ferry_command *command, ferry_queue *queue) {
    host_call *call = (host_call *)command;
    ferry_failure *failure = ferry_thread_failure();
    failure->status = FERRY_OK;
    failure->message[0] = '\0';
    (void)ferry_device_make_default(queue->device);
    running_for = queue;
    ferry_status status = call->fn(argument_of(call));
    running_for = NULL;
    if (status == FERRY_OK) {
        return FERRY_OK;
    }
    bool explained = failure->status == status;
    return ferry_fail(status, command->call, "a host function returned %s%s%s",
                      ferry_status_name(status), explained ? " after " : "",
                      explained ? failure->message : "");
}

ferry_status ferry_enqueue(ferry_queue *queue, ferry_status (*fn)(void *), void *arg,
                           size_t arg_bytes) {
    static const ferry_command_type type = {.run = run_host_call};
    if (queue == NULL || fn == NULL) {
        return ferry_fail_null(__func__, queue == NULL ? "queue" : "fn");
    }
    if (arg == NULL && arg_bytes != 0) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__, "arg is NULL, but arg_bytes is %zu; pass 0",
                          arg_bytes);
    }
    if (arg_bytes > PTRDIFF_MAX) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                          "arg_bytes is %zu; check for a negative size", arg_bytes);
    }
    host_call *call =
        ferry_command_create(__func__, &type, ferry_lane_host,
                             sizeof *call + (arg_bytes == 0 ? 0 : arg_bytes + argument_alignment));
    if (call == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    call->fn = fn;
    call->arg = arg;
    call->arg_bytes = arg_bytes;
    if (arg_bytes != 0) {
        memcpy(argument_of(call), arg, arg_bytes);
    }
    return ferry_queue_submit(queue, &call->base, NULL);
}
