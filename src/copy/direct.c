#include "copy/direct.h"

#include "device/device.h"
#include "queue/queue.h"

#include <string.h>

typedef struct copy_command {
    ferry_command base;
    ferry_strided_copy copy; /* a NULL source stands for `value` */
    char value[];
} copy_command;

/* Without a stream, it blocks. */
static ferry_status issue_copy(ferry_command *command, ferry_queue *queue, ferry_stream *stream) {
    (void)queue;
    copy_command *own = (copy_command *)command;
    ferry_strided_copy copy = own->copy;
    bool has_value = copy.src.pointer == NULL;
    copy.src.pointer = has_value ? own->value : copy.src.pointer;
    if (stream == NULL) {
        return ferry_run_copy(command->call, &copy);
    }
    return ferry_backend_status(command->call, stream->device,
                                stream->backend->copy(stream, command->call, &copy, has_value));
}

static ferry_status run_copy(ferry_command *command, ferry_queue *queue) {
    return issue_copy(command, queue, NULL);
}

static void each_pointer(const ferry_command *command, ferry_pointer_visitor *visit,
                         void *context) {
    visit(context, ((const copy_command *)command)->copy.dst.pointer);
    visit(context, ((const copy_command *)command)->copy.src.pointer);
}

static copy_command *create(const char *call, const ferry_queue *queue, ferry_strided_copy copy) {
    static const ferry_command_type type = {
        .run = run_copy, .issue = issue_copy, .each_pointer = each_pointer, .recordable = true};
    const ferry_device *to = copy.dst.device;
    const ferry_device *from = copy.src.device;
    if (to != from && to->backend == from->backend && to->backend->connect != NULL) {
        to->backend->connect(to, from);
    }
    copy_command *own = ferry_command_create(
        call, &type, ferry_worker_device, sizeof *own + (copy.src.pointer == NULL ? copy.run : 0));
    if (own != NULL) {
        const ferry_stream *stream = ferry_queue_stream(queue);
        own->base.on_stream = stream->backend->accepts_copy(stream, &copy);
        own->copy = copy;
    }
    return own;
}

ferry_command *ferry_copy_command(const char *call, const ferry_queue *queue, ferry_copy_side dst,
                                  ferry_copy_side src, size_t bytes) {
    return (ferry_command *)create(call, queue, (ferry_strided_copy){dst, src, bytes, 1, 1});
}

ferry_command *ferry_store_command(const char *call, const ferry_queue *queue, ferry_copy_side dst,
                                   const void *value, size_t bytes) {
    copy_command *own = create(
        call, queue, (ferry_strided_copy){dst, {.device = ferry_host_device()}, bytes, 1, 1});
    if (own != NULL) {
        memcpy(own->value, value, bytes);
    }
    return (ferry_command *)own;
}

static ferry_copy_side side_of(const ferry_byte_box *box, ferry_place place) {
    return (ferry_copy_side){place.device, box->begin, box->pitch[0], box->pitch[1], place.pinned};
}

ferry_strided_copy ferry_strided_copy_of(const ferry_transfer *transfer) {
    const ferry_byte_box *dst = &transfer->dst;
    return (ferry_strided_copy){side_of(dst, transfer->to), side_of(&transfer->src, transfer->from),
                                dst->run, dst->count[0], dst->count[1]};
}

ferry_command *ferry_direct_command(const char *call, const ferry_queue *queue,
                                    const ferry_transfer *transfer) {
    return (ferry_command *)create(call, queue, ferry_strided_copy_of(transfer));
}
