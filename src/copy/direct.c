#include "copy/direct.h"

#include "backend/cuda/peers.h"
#include "device/device.h"
#include "queue/queue.h"

#include <string.h>

typedef struct copy_command {
    ferry_command base;
    ferry_copy_side dst, src; /* a NULL source stands for `value` */
    size_t run, count;
    char value[];
} copy_command;

static ferry_status copy_runs(const char *call, ferry_copy_side dst, ferry_copy_side src,
                              size_t run, size_t count) {
    if (ferry_check_unfaulted(call, src.device) != FERRY_OK ||
        ferry_check_unfaulted(call, dst.device) != FERRY_OK) {
        return FERRY_ERR_DEVICE;
    }
    if (!ferry_omp_copy(dst, src, run, count)) {
        return ferry_fail(
            FERRY_ERR_DEVICE, call,
            "the copy from %p on %s to %p on %s failed; check that both are still allocated",
            src.pointer, src.device->name, dst.pointer, dst.device->name);
    }
    return FERRY_OK;
}

static ferry_status run_copy(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    copy_command *copy = (copy_command *)command;
    ferry_copy_side src = copy->src;
    src.pointer = src.pointer != NULL ? src.pointer : copy->value;
    return copy_runs(command->call, copy->dst, src, copy->run, copy->count);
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
    if (dst.device->cuda != NULL && src.device->cuda != NULL) {
        ferry_join_gpus(dst.device, src.device);
    }
    copy_command *copy = ferry_command_create(call, &type, ferry_worker_device,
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

static ferry_copy_side plane_of(const ferry_byte_box *box, ferry_place place, size_t plane) {
    return (ferry_copy_side){place.device, box->begin + (plane * box->pitch[1]), box->pitch[0],
                             place.pinned};
}

ferry_command *ferry_direct_command(const char *call, const ferry_transfer *transfer) {
    return ferry_copy_command(call, plane_of(&transfer->dst, transfer->to, 0),
                              plane_of(&transfer->src, transfer->from, 0), transfer->dst.run,
                              transfer->dst.count[0]);
}

ferry_status ferry_copy_through_openmp(const char *call, const ferry_transfer *transfer) {
    ferry_status status = FERRY_OK;
    for (size_t plane = 0; plane < transfer->dst.count[1] && status == FERRY_OK; plane++) {
        status = copy_runs(call, plane_of(&transfer->dst, transfer->to, plane),
                           plane_of(&transfer->src, transfer->from, plane), transfer->dst.run,
                           transfer->dst.count[0]);
    }
    return status;
}
