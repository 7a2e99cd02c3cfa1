/* A graph is a list of commands, of which a replay enqueues copies. */
#include "base/process.h"
#include "device/device.h"
#include "graph/segment.h"
#include "graph/uses.h"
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

/* The last command of each replay. It keeps the graph alive until the others have been issued. */
typedef struct hold_command {
    ferry_command base;
    ferry_graph *graph;
} hold_command;

void ferry_graph_destroy(ferry_graph *graph) {
    if (graph == NULL || ferry_is_forked() || --graph->references > 0) {
        return;
    }
    ferry_destroy_segments(graph->commands.head);
    ferry_command_discard(graph->commands.head);
    ferry_command_discard(graph->holders.head);
    ferry_forget_uses(&graph->uses);
    free(graph);
}

static void record(ferry_recorder *recorder, ferry_command *first, ferry_command *holders) {
    ferry_graph *graph = (ferry_graph *)recorder;
    ferry_note_uses(&graph->uses, first);
    ferry_note_uses(&graph->uses, holders);
    ferry_command_append(&graph->commands, first);
    ferry_command_append(&graph->holders, holders);
}

static void discard(ferry_recorder *recorder) {
    ferry_graph_destroy((ferry_graph *)recorder);
}

ferry_status ferry_graph_begin(ferry_queue *queue) {
    FERRY_CALL_ON(queue);
    if (queue == NULL) {
        return ferry_fail_null(__func__, "queue");
    }
    if (ferry_check_process(__func__) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    ferry_graph *graph = malloc(sizeof *graph);
    if (graph == NULL) {
        return ferry_fail_host_memory(__func__);
    }
    *graph = (ferry_graph){.recorder = {record, discard},
                           .references = 1,
                           .device = ferry_queue_device(queue),
                           .queue_id = ferry_queue_id(queue)};
    if (!ferry_queue_start_recording(queue, &graph->recorder)) {
        free(graph);
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                          "queue is recording already; call ferry_graph_end() first");
    }
    return FERRY_OK;
}

/* Every replay would leave out a call that was refused while the graph was recorded. */
static ferry_status check_whole(const char *call, const ferry_graph *graph) {
    if (graph->uses.incomplete) {
        return ferry_fail_host_memory(call);
    }
    return ferry_take_refusal(call, graph->queue_id, FERRY_OK);
}

ferry_graph *ferry_graph_end(ferry_queue *queue) {
    FERRY_CALL();
    if (queue == NULL) {
        (void)ferry_fail_null(__func__, "queue");
        return NULL;
    }
    if (ferry_check_process(__func__) != FERRY_OK) {
        return NULL;
    }
    ferry_graph *graph = (ferry_graph *)ferry_queue_stop_recording(queue);
    if (graph == NULL) {
        ferry_note_failure(FERRY_ERR_ARGUMENT, __func__,
                           "queue is not recording; call ferry_graph_begin() first");
        return NULL;
    }
    if (check_whole(__func__, graph) != FERRY_OK ||
        ferry_make_segments(__func__, queue, &graph->commands.head) != FERRY_OK) {
        ferry_graph_destroy(graph);
        return NULL;
    }
    ferry_drop_repeated_uses(&graph->uses);
    return graph;
}

static void release_hold(ferry_command *command) {
    ferry_graph_destroy(((hold_command *)command)->graph);
}

static ferry_status check_replay(const char *call, ferry_queue *queue, ferry_graph *graph) {
    if (queue == NULL || graph == NULL) {
        return ferry_fail_null(call, queue == NULL ? "queue" : "graph");
    }
    if (ferry_check_process(call) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    if (graph->queue_id != ferry_queue_id(queue)) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "graph was recorded on another queue, whose scratch it uses; replay it there");
    }
    return ferry_check_uses(&graph->uses, call);
}

ferry_status ferry_graph_replay(ferry_queue *queue, ferry_graph *graph) {
    FERRY_CALL_ON(queue);
    static const ferry_command_type hold_type = {.retire = release_hold};
    ferry_status status = check_replay(__func__, queue, graph);
    if (status != FERRY_OK) {
        return status;
    }
    hold_command *hold = ferry_command_create(__func__, &hold_type, ferry_worker_any, sizeof *hold);
    if (hold == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    graph->references++;
    hold->graph = graph;
    hold->base.on_stream = true;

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
