#include "copy/enqueue.h"

#include "base/status.h"
#include "copy/overlap.h"
#include "copy/plan.h"
#include "device/device.h"
#include "queue/checker.h"

/* Its dimensions have been merged, which leaves a pitch of 0 wherever the count is 1. */
static bool moves_nothing(const ferry_transfer *transfer) {
    const ferry_byte_box *dst = &transfer->dst;
    const ferry_byte_box *src = &transfer->src;
    return !transfer->fills && dst->begin == src->begin && dst->pitch[0] == src->pitch[0] &&
           dst->pitch[1] == src->pitch[1];
}

/* A fill has read its value by the time that it returns. */
static ferry_accesses *accesses_of(const ferry_transfer *transfers, size_t count) {
    ferry_accesses *accesses = NULL;
    for (const ferry_transfer *each = transfers; each < transfers + count; each++) {
        ferry_note_range(&accesses, each->dst, true);
        if (!each->fills) {
            ferry_note_range(&accesses, each->src, false);
        }
    }
    return accesses;
}

ferry_status ferry_enqueue_transfers(const char *call, ferry_queue *queue,
                                     ferry_transfer *transfers, size_t count) {
    for (ferry_transfer *each = transfers; each < transfers + count; each++) {
        if (each->dst.run != 0) {
            ferry_merge_dimensions(each);
            each->dst.run = moves_nothing(each) ? 0 : each->dst.run;
        }
    }
    ferry_status status = ferry_check_overlaps(call, transfers, count);
    if (status != FERRY_OK) {
        return status;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (transfers[i].dst.run != 0) {
            transfers[kept++] = transfers[i];
        }
    }
    if (kept == 0) {
        return FERRY_OK;
    }
    ferry_steps steps = {.call = call, .queue = queue};
    ferry_plan(&steps, transfers, kept);
    if (steps.status != FERRY_OK) {
        ferry_command_discard(steps.commands.head);
        return steps.status;
    }
    return ferry_submit_with_accesses(queue, steps.commands.head, NULL,
                                      accesses_of(transfers, kept));
}

ferry_status ferry_enqueue_copy(const char *call, ferry_queue *queue, ferry_byte_box dst,
                                ferry_byte_box src) {
    ferry_transfer copy = {.dst = dst, .src = src};
    if (ferry_locate(&copy.to, call, "dst", dst.begin, ferry_box_span(&dst)) != FERRY_OK ||
        ferry_locate(&copy.from, call, "src", src.begin, ferry_box_span(&src)) != FERRY_OK) {
        return ferry_failed_status();
    }
    return ferry_enqueue_transfers(call, queue, &copy, 1);
}

ferry_status ferry_enqueue_fill(const char *call, ferry_queue *queue, ferry_byte_box dst,
                                ferry_place to, const void *value, size_t elem_size) {
    ferry_transfer fill = {
        .dst = dst, .src = ferry_flat_box(value, elem_size), .to = to, .fills = true};
    ferry_status status = ferry_locate(&fill.from, call, "value", value, elem_size);
    if (status != FERRY_OK) {
        return status;
    }
    if (fill.from.device->kind != FERRY_DEVICE_HOST) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call, "value %p is memory of %s; pass a host address",
                          value, fill.from.device->name);
    }
    return ferry_enqueue_transfers(call, queue, &fill, 1);
}
