#include "graph/segment.h"

#include "device/device.h"
#include "queue/kernel_error.h"
#include "queue/queue.h"

#include <stdlib.h>

/* A kernel that looks at the stop flag starts later. So that form of the graph is made only for a
 * replay that needs it. */
typedef struct segment {
    const ferry_stream_backend *streams;
    const ferry_device *device;
    ferry_command *commands;
    ferry_stream_graph *plain, *stoppable;
} segment;

typedef struct segment_command {
    ferry_command base;
    segment *segment; /* which its copies share */
} segment_command;

static ferry_status issue_each(ferry_command *first, ferry_queue *queue, ferry_stream *stream,
                               uintptr_t stop_flag) {
    ferry_status status = FERRY_OK;
    for (ferry_command *each = first; each != NULL && status == FERRY_OK; each = each->next) {
        each->stop_flag = stop_flag;
        status = each->type->issue(each, queue, stream);
    }
    return status;
}

/* Returns NULL if the driver declines, which is no failure of the call. */
static ferry_stream_graph *compile(const segment *own, ferry_queue *queue, uintptr_t stop_flag) {

    ferry_stream *recording = own->streams->begin_graph(own->device);
    if (recording == NULL) {
        return NULL;
    }
    const ferry_failure earlier = *ferry_thread_failure();
    bool whole = issue_each(own->commands, queue, recording, stop_flag) == FERRY_OK;
    *ferry_thread_failure() = earlier;
    return own->streams->end_graph(recording, whole);
}

static ferry_status issue_segment(ferry_command *command, ferry_queue *queue,
                                  ferry_stream *stream) {
    segment *own = ((segment_command *)command)->segment;
    bool is_plain = command->stop_flag == 0 && own->plain != NULL;
    if (!is_plain && own->stoppable == NULL) {
        own->stoppable = compile(own, queue, command->stop_flag);
    }
    ferry_stream_graph *native = is_plain ? own->plain : own->stoppable;
    if (native == NULL) {
        return issue_each(own->commands, queue, stream, command->stop_flag);
    }
    return ferry_backend_status(command->call, ferry_queue_device(queue),
                                own->streams->launch_graph(stream, native));
}

static const ferry_command_type segment_type = {.issue = issue_segment};

static bool can_be_a_node(const ferry_command *command) {
    return command != NULL && command->on_stream && !command->type->calls_user;
}

/* The number of a call in the list that can raise a kernel error, or 0. */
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
        *own = (segment){.streams = ferry_queue_stream(queue)->backend,
                         .device = ferry_queue_device(queue),
                         .commands = first};
        *command = (segment_command){{.type = &segment_type,
                                      .call = "ferry_graph_replay",
                                      .bytes = sizeof *command,
                                      .worker = ferry_worker_any,
                                      .on_stream = true,
                                      .call_number = call_number_in(first)},
                                     own};
        uintptr_t stop_flag = command->base.call_number != 0 ? ferry_queue_stop_flag(queue) : 0;
        ferry_stream_graph **native = stop_flag != 0 ? &own->stoppable : &own->plain;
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
    while (can_be_a_node(last->next)) {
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
        ferry_queue_note_fallback(
            queue, "a graph replays command by command, since the driver did not accept it");
    }
    last->next = rest;
    return &last->next;
}

ferry_status ferry_make_segments(const char *call, ferry_queue *queue, ferry_command **head) {
    if (ferry_queue_stream(queue)->backend->begin_graph == NULL) {
        return FERRY_OK;
    }
    if (call_number_in(*head) != 0) {
        ferry_command *first = ferry_stop_flag_command(call);
        if (first == NULL) {
            return FERRY_ERR_NO_MEMORY;
        }
        first->next = *head;
        *head = first;
    }
    for (ferry_command **link = head; *link != NULL;) {
        link = can_be_a_node(*link) ? replace_run(queue, link) : &(*link)->next;
    }
    return FERRY_OK;
}

static void destroy_graph(const segment *own, ferry_stream_graph *graph) {
    if (graph != NULL) {
        own->streams->destroy_graph(own->device, graph);
    }
}

void ferry_destroy_segments(ferry_command *head) {
    for (ferry_command *command = head; command != NULL; command = command->next) {
        if (command->type == &segment_type) {
            segment *own = ((segment_command *)command)->segment;
            destroy_graph(own, own->plain);
            destroy_graph(own, own->stoppable);
            ferry_command_discard(own->commands);
            free(own);
        }
    }
}
