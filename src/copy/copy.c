#include "copy/copy.h"

#include "device/device.h"
#include "memory/alloc.h"
#include "memory/buffer.h"
#include "memory/foreign.h"
#include "queue/queue.h"

#include <ferry/copy.h>
#include <string.h>

typedef struct copy_command {
    ferry_command base;
    ferry_copy_side dst, src; /* a NULL source stands for `value` */
    size_t run, count;
    char value[];
} copy_command;

static ferry_status run_copy(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    copy_command *copy = (copy_command *)command;
    ferry_copy_side src = copy->src;
    src.pointer = src.pointer != NULL ? src.pointer : copy->value;
    if (ferry_check_unfaulted(command->call, src.device) != FERRY_OK ||
        ferry_check_unfaulted(command->call, copy->dst.device) != FERRY_OK) {
        return FERRY_ERR_DEVICE;
    }
    if (!ferry_omp_copy(copy->dst, src, copy->run, copy->count)) {
        return ferry_fail(
            FERRY_ERR_DEVICE, command->call,
            "the copy from %p on %s to %p on %s failed; check that both are still allocated",
            src.pointer, src.device->name, copy->dst.pointer, copy->dst.device->name);
    }
    return FERRY_OK;
}

static ferry_status issue_copy(ferry_command *command, ferry_queue *queue,
                               ferry_cuda_stream *stream) {
    const copy_command *copy = (copy_command *)command;
    const ferry_cuda_copy native = {copy->dst.pointer, copy->src.pointer, copy->dst.pitch,
                                    copy->src.pitch,   copy->run,         copy->count};
    return ferry_driver_status(command->call, queue->device,
                               ferry_cuda_issue_copy(queue->device->cuda, stream, &native));
}

static void each_pointer(const ferry_command *command, ferry_pointer_visitor *visit,
                         void *context) {
    visit(context, ((const copy_command *)command)->dst.pointer);
    visit(context, ((const copy_command *)command)->src.pointer);
}

/* The driver would block the caller, and read pageable memory out of queue order. */
static bool suits_a_stream(ferry_copy_side side, size_t count) {
    return (side.device->cuda != NULL || side.pinned) &&
           (count == 1 || side.pitch <= ferry_cuda_max_pitch);
}

static const ferry_device *device_to_issue_on(ferry_copy_side dst, ferry_copy_side src,
                                              size_t count) {
    const ferry_device *gpu = dst.device->cuda != NULL ? dst.device : src.device;
    return gpu->cuda != NULL && suits_a_stream(dst, count) && suits_a_stream(src, count) ? gpu
                                                                                         : NULL;
}

static copy_command *create(const char *call, ferry_copy_side dst, ferry_copy_side src, size_t run,
                            size_t count) {
    static const ferry_command_type type = {
        .run = run_copy, .issue = issue_copy, .each_pointer = each_pointer, .recordable = true};
    copy_command *copy = ferry_command_create(call, &type, ferry_lane_device,
                                              sizeof *copy + (src.pointer == NULL ? run : 0));
    if (copy != NULL) {
        copy->base.issues_on = device_to_issue_on(dst, src, count);
        copy->dst = dst;
        copy->src = src;
        copy->run = run;
        copy->count = count;
    }
    return copy;
}

ferry_command *ferry_copy_command(const char *call, ferry_copy_side dst, ferry_copy_side src,
                                  size_t run, size_t count) {
    return (ferry_command *)create(call, dst, src, run, count);
}

ferry_command *ferry_store_command(const char *call, ferry_copy_side dst, const void *value,
                                   size_t bytes) {
    copy_command *copy =
        create(call, dst, (ferry_copy_side){.device = ferry_host_device()}, bytes, 1);
    if (copy != NULL) {
        memcpy(copy->value, value, bytes);
    }
    return (ferry_command *)copy;
}

ferry_status ferry_copy_bytes(const char *call, ferry_queue *queue, void *dst, const void *src,
                              size_t bytes) {
    if (queue == NULL) {
        return ferry_fail_null(call, "queue");
    }
    if (bytes == 0) {
        return FERRY_OK;
    }
    ferry_place to;
    ferry_place from;
    ferry_status status = ferry_locate(&to, call, "dst", dst, bytes);
    if (status == FERRY_OK) {
        status = ferry_locate(&from, call, "src", src, bytes);
    }
    if (status != FERRY_OK || dst == src) {
        return status;
    }
    if (ferry_ranges_overlap(dst, bytes, src, bytes)) {
        return ferry_fail(FERRY_ERR_OVERLAP, call,
                          "dst %p and src %p overlap within %zu bytes; copy through another array",
                          dst, src, bytes);
    }
    ferry_command *copy = ferry_copy_command(
        call, (ferry_copy_side){to.device, dst, bytes, to.pinned},
        (ferry_copy_side){from.device, (void *)src, bytes, from.pinned}, bytes, 1);
    return copy != NULL ? ferry_queue_submit(queue, copy) : FERRY_ERR_NO_MEMORY;
}

ferry_status ferry_copy(ferry_queue *queue, void *dst, const void *src, size_t bytes) {
    return ferry_copy_bytes(__func__, queue, dst, src, bytes);
}

void *ferry_clone(ferry_queue *queue, const void *src, size_t count, size_t elem_size) {
    size_t bytes = 0;
    ferry_place from;
    if (ferry_queue_check_live(queue, __func__) != FERRY_OK ||
        ferry_checked_bytes(&bytes, __func__, count, elem_size) != FERRY_OK ||
        (bytes > 0 && ferry_locate(&from, __func__, "src", src, bytes) != FERRY_OK)) {
        return NULL;
    }
    void *clone = ferry_allocate(__func__, queue->device, bytes, false, ferry_origin_alloc);
    /* A failure after enqueueing is a blocking queue's, whose copy has then ended. */
    if (clone != NULL && ferry_copy_bytes(__func__, queue, clone, src, bytes) != FERRY_OK) {
        ferry_deallocate(clone, ferry_origin_alloc);
        return NULL;
    }
    return clone;
}

static ferry_status move_buffer(const char *call, ferry_queue *queue, const ferry_buffer *buffer,
                                bool to_device) {
    if (buffer == NULL) {
        return ferry_fail_null(call, "buffer");
    }
    bool adopted = buffer->backing == NULL;
    if (adopted &&
        (ferry_mapping_of(buffer->device, buffer->host, buffer->bytes) != ferry_wholly_mapped ||
         ferry_omp_mapped(buffer->device, buffer->host) != buffer->twin)) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "buffer adopted the mapping of %p, which has ended; destroy the buffer first",
            buffer->host);
    }
    if (adopted && ferry_view_mapping(call, buffer->device, buffer->host, buffer->bytes) == NULL) {
        return ferry_last_status();
    }
    return to_device ? ferry_copy_bytes(call, queue, buffer->twin, buffer->host, buffer->bytes)
                     : ferry_copy_bytes(call, queue, buffer->host, buffer->twin, buffer->bytes);
}

ferry_status ferry_buffer_to_device(ferry_queue *queue, ferry_buffer *buffer) {
    return move_buffer(__func__, queue, buffer, true);
}

ferry_status ferry_buffer_to_host(ferry_queue *queue, ferry_buffer *buffer) {
    return move_buffer(__func__, queue, buffer, false);
}
