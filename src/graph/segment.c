#include "graph/segment.h"

#include "device/device.h"
#include "queue/queue.h"

#include <stdlib.h>

/* A kernel that looks at the stop flag starts later. So that form of the graph is made only for a
 * replay that needs it. */
typedef struct segment {
    const ferry_device *device;
    ferry_command *commands;
    ferry_cuda_graph *plain, *stoppable;
} segment;

typedef struct segment_command {
    ferry_command base;
    segment *segment; /* which its copies share */
} segment_command;

static ferry_status issue_each(ferry_command *first, ferry_queue *queue, ferry_cuda_stream *stream,
                               uintptr_t stop_flag) {
    ferry_status status = FERRY_OK;
    for (ferry_command *each = first; each != NULL && status == FERRY_OK; each = each->next) {
        each->stop_flag = stop_flag;
        status = each->type->issue(each, queue, stream);
    }
    return status;
}

/* Returns NULL if the driver declines, which is no failure of the call. */
static ferry_cuda_graph *compile(const segment *own, ferry_queue *queue, uintptr_t stop_flag) {
    ferry_cuda_context *context = queue->device->cuda;
    ferry_cuda_stream *recording = ferry_cuda_recording_begin(context);
    if (recording == NULL) {
        return NULL;
    }
    const ferry_failure earlier = *ferry_thread_failure();
    bool whole = issue_each(own->commands, queue, recording, stop_flag) == FERRY_OK;
    *ferry_thread_failure() = earlier;
    return ferry_cuda_recording_end(context, whole);
}

static ferry_status issue_segment(ferry_command *command, ferry_queue *queue,
                                  ferry_cuda_stream *stream) {
    segment *own = ((segment_command *)command)->segment;
    bool is_plain = command->stop_flag == 0 && own->plain != NULL;
    if (!is_plain && own->stoppable == NULL) {
        own->stoppable = compile(own, queue, command->stop_flag);
    }
    ferry_cuda_graph *native = is_plain ? own->plain : own->stoppable;
    if (native == NULL) {
        return issue_each(own->commands, queue, stream, command->stop_flag);
    }
    return ferry_driver_status(command->call, queue->device,
                               ferry_cuda_graph_launch(queue->device->cuda, stream, native));
}

static const ferry_command_type segment_type = {.issue = issue_segment};

static bool can_capture(const ferry_command *command, const ferry_queue *queue) {
    return command != NULL && command->issues_on == queue->device && !command->type->calls_user;
}

/* The number of a call in the list that can raise the queue's kernel error, or 0. */
static uint32_t call_number_in(const ferry_command *command) {
    while (command != NULL && command->call_number == 0) {
        command = command->next;
    }
    return command != NULL ? command->call_number : 0;
}

/* Returns NULL if the run is to be replayed command by command. */
static ferry_command *make_segment(ferry_queue *queue, ferry_command *first) {
    segment *own = malloc(sizeof *own);
    segment_command *command = malloc(sizeof *command);
    if (own != NULL && command != NULL) {
        *own = (segment){.device = queue->device, .commands = first};
        *command = (segment_command){{.type = &segment_type,
                                      .call = "ferry_graph_replay",
                                      .bytes = sizeof *command,
                                      .lane = ferry_worker_any,
                                      .issues_on = queue->device,
                                      .call_number = call_number_in(first)},
                                     own};
        uintptr_t stop_flag = command->base.call_number != 0 ? ferry_queue_stop_flag(queue) : 0;
        ferry_cuda_graph **native = stop_flag != 0 ? &own->stoppable : &own->plain;
        *native = compile(own, queue, stop_flag);
        if (*native != NULL) {
            return &command->base;
        }
    }
    free(command);
    free(own);
    return NULL;
}

/* Returns the link after the run that `*link` starts. */
static ferry_command **replace_run(ferry_queue *queue, ferry_command **link) {
    ferry_command *last = *link;
    while (can_capture(last->next, queue)) {
        last = last->next;
    }
    if (last == *link) {
        return &last->next;
    }
    ferry_command *rest = last->next;
    last->next = NULL;
    ferry_command *whole = make_segment(queue, *link);
    if (whole != NULL) {
        *link = last = whole;
    } else {
        queue->fallback_reason =
            "a graph replays command by command, since the driver did not capture it";
    }
    last->next = rest;
    return &last->next;
}

ferry_status ferry_make_segments(const char *call, ferry_queue *queue, ferry_command **head) {
    if (call_number_in(*head) != 0) {
        ferry_command *first = ferry_stop_flag_command(call, queue);
        if (first == NULL) {
            return FERRY_ERR_NO_MEMORY;
        }
        first->next = *head;
        *head = first;
    }
    for (ferry_command **link = head; *link != NULL;) {
        link = can_capture(*link, queue) ? replace_run(queue, link) : &(*link)->next;
    }
    return FERRY_OK;
}

void ferry_destroy_segments(ferry_command *head) {
    for (ferry_command *command = head; command != NULL; command = command->next) {
        if (command->type == &segment_type) {
            segment *own = ((segment_command *)command)->segment;
            ferry_cuda_graph_destroy(own->device->cuda, own->plain);
            ferry_cuda_graph_destroy(own->device->cuda, own->stoppable);
            ferry_command_discard(own->commands);
            free(own);
        }
    }
}
