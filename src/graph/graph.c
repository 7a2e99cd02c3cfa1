/* A graph is a list of commands, of which a replay enqueues copies. On the stream engine, each run
 * of commands that can go on a stream becomes one command that launches a CUDA graph. */
#include "device/device.h"
#include "graph/uses.h"
#include "queue/lane.h"
#include "queue/queue.h"

#include <ferry/graph.h>
#include <stdlib.h>

struct ferry_graph {
    ferry_recorder recorder;
    atomic_size_t references;
    const ferry_device *device;
    uint64_t queue_id;
    ferry_command_list commands;
    ferry_command_list holders; /* of its scratch */
    ferry_memory_uses uses;
};

typedef struct segment_command {
    ferry_command base;
    ferry_cuda_graph *native; /* the graph's */
} segment_command;

/* The last command of each replay. It keeps the graph alive until the others have been issued. */
typedef struct hold_command {
    ferry_command base;
    ferry_graph *graph;
} hold_command;

static ferry_status issue_segment(ferry_command *command, ferry_queue *queue,
                                  ferry_cuda_stream *stream) {
    return ferry_driver_status(
        command->call, queue->device,
        ferry_cuda_graph_launch(queue->device->cuda, stream, ((segment_command *)command)->native));
}

static const ferry_command_type segment_type = {.issue = issue_segment};

void ferry_graph_destroy(ferry_graph *graph) {
    if (graph == NULL || ferry_lanes_are_lost() || --graph->references > 0) {
        return;
    }
    for (ferry_command *command = graph->commands.head; command != NULL; command = command->next) {
        if (command->type == &segment_type) {
            ferry_cuda_graph_destroy(graph->device->cuda, ((segment_command *)command)->native);
        }
    }
    ferry_command_discard(graph->commands.head);
    ferry_command_discard(graph->holders.head);
    ferry_forget_uses(&graph->uses);
    free(graph);
}

static bool can_capture(const ferry_command *command, const ferry_queue *queue) {
    return command != NULL && command->issues_on == queue->device && !command->type->calls_user;
}

/* Captures [first, end) on a stream of its own. Returns NULL if the driver declines. */
static ferry_cuda_graph *capture(ferry_queue *queue, ferry_command *first,
                                 const ferry_command *end) {
    ferry_cuda_context *context = queue->device->cuda;
    ferry_cuda_stream *stream = NULL;
    if (ferry_cuda_stream_create(context, &stream) != NULL) {
        return NULL;
    }
    ferry_cuda_graph *native = NULL;
    if (ferry_cuda_capture_begin(context, stream) == NULL) {
        bool whole = true;
        for (ferry_command *command = first; whole && command != end; command = command->next) {
            whole = command->type->issue(command, queue, stream) == FERRY_OK;
        }
        native = ferry_cuda_capture_end(context, stream, whole);
    }
    ferry_cuda_stream_destroy(context, stream);
    return native;
}

/* Replaces the run that `*link` starts, or else leaves it to be replayed command by command.
 * Returns the link after it. */
static ferry_command **compile_run(ferry_queue *queue, ferry_command **link) {
    ferry_command *first = *link;
    ferry_command *last = first;
    while (can_capture(last->next, queue)) {
        last = last->next;
    }
    if (first == last) {
        return &last->next;
    }
    segment_command *segment =
        ferry_command_create("ferry_graph_replay", &segment_type, ferry_lane_any, sizeof *segment);
    ferry_cuda_graph *native = segment != NULL ? capture(queue, first, last->next) : NULL;
    if (native == NULL) {
        queue->fallback_reason =
            "a graph replays command by command, since the driver did not capture it";
        ferry_command_discard((ferry_command *)segment);
        return &last->next;
    }
    segment->native = native;
    segment->base.issues_on = queue->device;
    segment->base.next = last->next;
    last->next = NULL;
    ferry_command_discard(first);
    *link = &segment->base;
    return &segment->base.next;
}

static void record(ferry_recorder *recorder, ferry_command *first, ferry_command *holders) {
    ferry_graph *graph = (ferry_graph *)recorder;
    ferry_note_uses(&graph->uses, first);
    ferry_command_append(&graph->commands, first);
    ferry_command_append(&graph->holders, holders);
}

static void discard(ferry_recorder *recorder) {
    ferry_graph_destroy((ferry_graph *)recorder);
}

ferry_status ferry_graph_begin(ferry_queue *queue) {
    if (queue == NULL) {
        return ferry_fail_null(__func__, "queue");
    }
    if (ferry_lanes_check_process(__func__) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    ferry_graph *graph = malloc(sizeof *graph);
    if (graph == NULL) {
        return ferry_fail_host_memory(__func__);
    }
    *graph = (ferry_graph){.recorder = {record, discard},
                           .references = 1,
                           .device = queue->device,
                           .queue_id = queue->id};
    if (!ferry_queue_start_recording(queue, &graph->recorder)) {
        free(graph);
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                          "queue is recording already; call ferry_graph_end() first");
    }
    return FERRY_OK;
}

ferry_graph *ferry_graph_end(ferry_queue *queue) {
    if (queue == NULL) {
        (void)ferry_fail_null(__func__, "queue");
        return NULL;
    }
    if (ferry_lanes_check_process(__func__) != FERRY_OK) {
        return NULL;
    }
    ferry_graph *graph = (ferry_graph *)ferry_queue_stop_recording(queue);
    if (graph == NULL) {
        ferry_note_failure(FERRY_ERR_ARGUMENT, __func__,
                           "queue is not recording; call ferry_graph_begin() first");
        return NULL;
    }
    if (graph->uses.incomplete) {
        ferry_graph_destroy(graph);
        (void)ferry_fail_host_memory(__func__);
        return NULL;
    }
    for (ferry_command **link = &graph->commands.head; queue->stream != NULL && *link != NULL;) {
        link = can_capture(*link, queue) ? compile_run(queue, link) : &(*link)->next;
    }
    return graph;
}

static void release_hold(ferry_command *command) {
    ferry_graph_destroy(((hold_command *)command)->graph);
}

static ferry_status check_replay(const char *call, ferry_queue *queue, ferry_graph *graph) {
    if (queue == NULL || graph == NULL) {
        return ferry_fail_null(call, queue == NULL ? "queue" : "graph");
    }
    if (ferry_lanes_check_process(call) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    if (graph->queue_id != queue->id) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "graph was recorded on another queue, whose scratch it uses; replay it there");
    }
    return ferry_check_uses(&graph->uses, call);
}

ferry_status ferry_graph_replay(ferry_queue *queue, ferry_graph *graph) {
    static const ferry_command_type hold_type = {.retire = release_hold};
    ferry_status status = check_replay(__func__, queue, graph);
    if (status != FERRY_OK) {
        return status;
    }
    hold_command *hold = ferry_command_create(__func__, &hold_type, ferry_lane_any, sizeof *hold);
    if (hold == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    graph->references++;
    hold->graph = graph;
    hold->base.issues_on = queue->device;

    ferry_command *first = &hold->base;
    ferry_command **link = &first;
    for (const ferry_command *recorded = graph->commands.head; recorded != NULL;
         recorded = recorded->next) {
        ferry_command *copy = ferry_command_clone(__func__, recorded);
        if (copy == NULL) {
            ferry_command_discard(first);
            return FERRY_ERR_NO_MEMORY;
        }
        copy->next = &hold->base;
        *link = copy;
        link = &copy->next;
    }
    return ferry_queue_submit(queue, first);
}
