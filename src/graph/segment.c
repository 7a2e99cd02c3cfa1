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
    bool is_stale; /* `plain` is to be made when its commands have next been prepared */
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

static void destroy_graph(const segment *own, ferry_stream_graph *graph) {
    if (graph != NULL) {
        own->streams->destroy_graph(own->device, graph);
    }
}

static void conclude_until(ferry_command *each, const ferry_command *end) {
    for (; each != end; each = each->next) {
        if (each->type->prepare != NULL) {
            each->type->conclude(each);
        }
    }
}

static void forget_compiled(segment *own) {
    destroy_graph(own, own->plain);
    own->plain = NULL;
    own->is_stale = true;
}

/* The program's regions look up their data at each replay, and any change means a new graph. */
static ferry_readiness prepare_segment(ferry_command *command, ferry_queue *queue) {
    segment *own = ((segment_command *)command)->segment;
    for (ferry_command *each = own->commands; each != NULL; each = each->next) {
        ferry_readiness readiness =
            each->type->prepare != NULL ? each->type->prepare(each, queue) : ferry_is_ready;
        if (readiness != ferry_is_ready) {
            forget_compiled(own);
        }
        if (readiness == ferry_needs_worker) {
            conclude_until(own->commands, each);
            return readiness;
        }
    }
    return ferry_is_ready;
}

static ferry_status issue_prepared(ferry_command *command, ferry_queue *queue,
                                   ferry_stream *stream) {
    segment *own = ((segment_command *)command)->segment;
    if (own->is_stale) {
        own->plain = compile(own, queue, 0);
        own->is_stale = false;
    }
    return own->plain == NULL
               ? issue_each(own->commands, queue, stream, 0)
               : ferry_backend_status(command->call, own->device,
                                      own->streams->launch_graph(stream, own->plain));
}

static void conclude_segment(ferry_command *command) {
    conclude_until(((segment_command *)command)->segment->commands, NULL);
}

static ferry_status issue_or_run(ferry_command *command, ferry_queue *queue, ferry_stream *stream) {
    const ferry_command_type *type = command->type;
    if (type->prepare != NULL && type->prepare(command, queue) == ferry_needs_worker) {
        ferry_status status =
            ferry_backend_status(command->call, stream->device, ferry_stream_wait(stream));
        return status == FERRY_OK ? type->run(command, queue) : status;
    }
    ferry_status status = type->issue(command, queue, stream);
    conclude_until(command, command->next);
    return status;
}

/* For a replay in which some region cannot go on the stream. */
static ferry_status run_segment(ferry_command *command, ferry_queue *queue) {
    segment *own = ((segment_command *)command)->segment;
    ferry_stream *stream = ferry_queue_stream(queue);
    ferry_status status = FERRY_OK;
    forget_compiled(own);
    for (ferry_command *each = own->commands; each != NULL && status == FERRY_OK;
         each = each->next) {
        status = issue_or_run(each, queue, stream);
    }
    const char *error = ferry_stream_wait(stream);
    return status == FERRY_OK ? ferry_backend_status(command->call, own->device, error) : status;
}

static const ferry_command_type prepared_segment_type = {.run = run_segment,
                                                         .prepare = prepare_segment,
                                                         .issue = issue_prepared,
                                                         .conclude = conclude_segment};

/* Where a kernel can stop those after it, a command that must be prepared stays apart. */
static bool can_be_a_node(const ferry_command *command, bool may_stop) {
    return command != NULL && command->on_stream &&
           (command->type->prepare != NULL ? !may_stop : !command->type->calls_user);
}

static bool needs_preparing(const ferry_command *command) {
    while (command != NULL && command->type->prepare == NULL) {
        command = command->next;
    }
    return command != NULL;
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
                                      .memory = command,
                                      .bytes = sizeof *command,
                                      .worker = ferry_worker_any,
                                      .on_stream = true,
                                      .call_number = call_number_in(first)},
                                     own};
        if (needs_preparing(first)) {
            own->is_stale = true;
            command->base.type = &prepared_segment_type;
            command->base.worker = ferry_worker_host;
            return &command->base;
        }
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
static ferry_command **replace_run(ferry_queue *queue, ferry_command **link, bool may_stop) {
    ferry_command *last = *link;
    while (can_be_a_node(last->next, may_stop)) {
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
    bool may_stop = call_number_in(*head) != 0;
    if (may_stop) {
        ferry_command *first = ferry_stop_flag_command(call);
        if (first == NULL) {
            return FERRY_ERR_NO_MEMORY;
        }
        first->next = *head;
        *head = first;
    }
    for (ferry_command **link = head; *link != NULL;) {
        link = can_be_a_node(*link, may_stop) ? replace_run(queue, link, may_stop) : &(*link)->next;
    }
    return FERRY_OK;
}

void ferry_destroy_segments(ferry_command *head) {
    for (ferry_command *command = head; command != NULL; command = command->next) {
        if (command->type == &segment_type || command->type == &prepared_segment_type) {
            segment *own = ((segment_command *)command)->segment;
            destroy_graph(own, own->plain);
            destroy_graph(own, own->stoppable);
            ferry_command_discard(own->commands);
            free(own);
        }
    }
}
