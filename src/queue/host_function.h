/* Commands that call a function of the user's. */
#ifndef FERRY_QUEUE_HOST_FUNCTION_H
#define FERRY_QUEUE_HOST_FUNCTION_H

#include "queue/checker.h"

#include <stdalign.h>

typedef struct ferry_user_call {
    ferry_command base;
    void (*function)(void); /* of a type that the command's own type knows */
    void *arg;
    size_t arg_bytes;
    ferry_vector_clock earlier; /* in the checking mode; a recorded call has none */
    alignas(ferry_user_alignment) char storage[];
} ferry_user_call;

/* Checks the arguments of a call like ferry_enqueue(). Returns NULL on failure. */
ferry_user_call *ferry_user_call_create(const char *name, const ferry_command_type *type,
                                        const ferry_queue *queue, void (*function)(void), void *arg,
                                        size_t arg_bytes);

/* Calls the user's function, on the queue's device. */
typedef ferry_status ferry_invoker(void (*function)(void), void *arg, void *context);
ferry_status ferry_call_user(ferry_user_call *call, ferry_queue *queue, ferry_invoker *invoke,
                             void *context);

#endif
