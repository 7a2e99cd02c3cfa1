/* The commands that a copy or a fill is being turned into. */
#ifndef FERRY_COPY_STEPS_H
#define FERRY_COPY_STEPS_H

#include "copy/transfer.h"
#include "launch/launch.h"

typedef struct ferry_steps {
    const char *call;
    const ferry_queue *queue;
    ferry_command_list commands;
    ferry_status status; /* of a step that could not be made; then none must run */
} ferry_steps;

/* NULL stands for a command that there was no memory for. `bytes` is what the timeline shows. */
static inline void ferry_add_step(ferry_steps *steps, ferry_command *command, size_t bytes) {
    if (command != NULL) {
        command->moved_bytes = bytes;
        ferry_command_append(&steps->commands, command);
    } else if (steps->status == FERRY_OK) {
        steps->status = FERRY_ERR_NO_MEMORY;
    }
}

/* Takes what a function like ferry_launch_prepare() gave. */
static inline void ferry_add_launch(ferry_steps *steps, ferry_status status,
                                    ferry_command *const *command, size_t bytes) {
    if (status != FERRY_OK) {
        steps->status = status;
    } else if (*command != NULL) {
        ferry_add_step(steps, *command, bytes);
    }
}

static inline ferry_launch_request ferry_request_on(const ferry_steps *steps,
                                                    ferry_device *device) {
    return (ferry_launch_request){.call = steps->call, .queue = steps->queue, .device = device};
}

#endif
