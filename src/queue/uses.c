#include "queue/uses.h"

#include <string.h>

typedef struct uses_command {
    ferry_command base;
    size_t count;
    const void *pointers[];
} uses_command;

static void each_use(const ferry_command *command, ferry_pointer_visitor *visit, void *context) {
    const uses_command *uses = (const uses_command *)command;
    for (size_t i = 0; i < uses->count; i++) {
        visit(context, uses->pointers[i]);
    }
}

static ferry_status issue_nothing(ferry_command *command, ferry_queue *queue,
                                  ferry_stream *stream) {
    (void)command, (void)queue, (void)stream;
    return FERRY_OK;
}

ferry_command *ferry_uses_command(const char *call, const void *const *pointers, size_t count) {
    static const ferry_command_type type = {
        .issue = issue_nothing, .each_pointer = each_use, .recordable = true, .is_hidden = true};
    size_t bytes = count * sizeof *pointers;
    uses_command *uses = ferry_command_create(call, &type, ferry_worker_any, sizeof *uses + bytes);
    if (uses != NULL) {
        uses->base.on_stream = true;
        uses->count = count;
        memcpy((void *)uses->pointers, (const void *)pointers, bytes);
    }
    return (ferry_command *)uses;
}
