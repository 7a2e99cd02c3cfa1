#include "queue/host_function.h"

#include "base/teams.h"
#include "queue/state.h"

#include <string.h>

static _Thread_local ferry_queue *running_for;

ferry_queue *ferry_queue_of_host_function(void) {
    return running_for;
}

/* It may run on the user's own thread, whose last failure must outlast a success here. */
ferry_status ferry_call_user(ferry_user_call *call, ferry_queue *queue, ferry_invoker *invoke,
                             void *context) {
    ferry_failure *failure = ferry_thread_failure();
    ferry_status earlier = failure->status;
    bool was_new = failure->is_new;
    ferry_queue *outer = running_for;
    void *arg = call->arg_bytes == 0 ? call->arg : call->storage;
    failure->status = FERRY_OK;
    running_for = queue;
    ferry_caller outer_caller = ferry_caller_begin();
    ferry_user_function_begin();
    const ferry_saved_context saved = ferry_enter_device(queue->device);
    ferry_status returned = invoke(call->function, arg, context);
    ferry_leave_device(&saved);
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
    ferry_checker.read_clock(&((ferry_user_call *)command)->earlier, queue->order);
}

static void retire(ferry_command *command) {
    ferry_clock_clear(&((ferry_user_call *)command)->earlier);
}

static ferry_status invoke_host_function(void (*function)(void), void *arg, void *unused) {
    (void)unused;
    return ((ferry_status(*)(void *))function)(arg);
}

static ferry_status run_host_function(ferry_command *command, ferry_queue *queue) {
    /* It may tell other threads how far the queue has got. */
    ferry_clock_finish(&((ferry_user_call *)command)->earlier);
    ferry_thread_failure()->message[0] = '\0';
    (void)ferry_device_make_default(queue->device);
    return ferry_call_user((ferry_user_call *)command, queue, invoke_host_function, NULL);
}

static ferry_status check_arguments(const char *name, const ferry_queue *queue,
                                    void (*function)(void), const void *arg, size_t arg_bytes) {
    if (queue == NULL || function == NULL) {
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
    return FERRY_OK;
}

ferry_user_call *ferry_user_call_create(const char *name, const ferry_command_type *type,
                                        const ferry_queue *queue, void (*function)(void), void *arg,
                                        size_t arg_bytes) {
    ferry_user_call *call =
        check_arguments(name, queue, function, arg, arg_bytes) == FERRY_OK
            ? ferry_command_create(name, type, ferry_worker_host, sizeof *call + arg_bytes)
            : NULL;
    if (call != NULL) {
        call->function = function;
        call->arg = arg;
        call->earlier = (ferry_vector_clock){0};
        call->arg_bytes = arg_bytes;
        if (arg_bytes != 0) {
            memcpy(call->storage, arg, arg_bytes);
        }
    }
    return call;
}

ferry_status ferry_enqueue(ferry_queue *queue, ferry_status (*fn)(void *), void *arg,
                           size_t arg_bytes) {
    FERRY_CALL_ON(queue);
    static const ferry_command_type type = {.run = run_host_function,
                                            .retire = retire,
                                            .record = record,
                                            .calls_user = true,
                                            .recordable = true};
    ferry_user_call *call =
        ferry_user_call_create(__func__, &type, queue, (void (*)(void))fn, arg, arg_bytes);
    return call != NULL ? ferry_queue_submit(queue, &call->base) : ferry_failed_status();
}
