/* Copies and fills of boxes. */
#include "base/settings.h"
#include "copy/enqueue.h"
#include "copy/pitched.h"
#include "device/device.h"
#include "queue/queue.h"

#include <stdio.h>
#include <stdlib.h>

/* The range that is looked up starts at `data`, or an origin could leap into other memory. */
static ferry_status locate_box(ferry_byte_box *box, ferry_place *place, const char *call,
                               const char *name, const ferry_pitched *array,
                               const ferry_extent *extent, size_t elem_size) {
    size_t reach = 0;
    ferry_status status = ferry_read_box(box, &reach, call, name, array, extent, elem_size);
    return status != FERRY_OK ? status : ferry_locate(place, call, name, array->data, reach);
}

static ferry_status read_copy(ferry_transfer *transfer, const char *call, const char *dst_name,
                              const char *src_name, const ferry_box_transfer *copy) {
    *transfer = (ferry_transfer){0};
    if (ferry_extent_is_empty(&copy->extent, copy->elem_size)) {
        return FERRY_OK;
    }
    ferry_status status = locate_box(&transfer->dst, &transfer->to, call, dst_name, &copy->dst,
                                     &copy->extent, copy->elem_size);
    return status != FERRY_OK ? status
                              : locate_box(&transfer->src, &transfer->from, call, src_name,
                                           &copy->src, &copy->extent, copy->elem_size);
}

ferry_status ferry_copy_box(ferry_queue *queue, ferry_pitched dst, ferry_pitched src,
                            ferry_extent extent, size_t elem_size) {
    FERRY_CALL_ON(queue);
    if (queue == NULL) {
        return ferry_fail_null(__func__, "queue");
    }
    ferry_transfer transfer;
    ferry_status status = read_copy(&transfer, __func__, "dst", "src",
                                    &(ferry_box_transfer){dst, src, extent, elem_size});
    return status != FERRY_OK ? status : ferry_enqueue_transfers(__func__, queue, &transfer, 1);
}

/* Writing its names takes longer than checking a copy, so only a bad one is read again with them.
 * The checking mode would print both failures. */
static ferry_status read_listed_copy(ferry_transfer *transfer, const char *call,
                                     const ferry_box_transfer *copies, size_t index) {
    if (!ferry_settings_get()->checks &&
        read_copy(transfer, call, "dst", "src", &copies[index]) == FERRY_OK) {
        return FERRY_OK;
    }
    char names[2][40];
    (void)snprintf(names[0], sizeof names[0], "copies[%zu].dst", index);
    (void)snprintf(names[1], sizeof names[1], "copies[%zu].src", index);
    return read_copy(transfer, call, names[0], names[1], &copies[index]);
}

static ferry_status check_list(const char *call, const ferry_box_transfer *copies, size_t count) {
    size_t bytes = 0;
    ferry_place place;
    if (ferry_checked_bytes(&bytes, call, count, sizeof *copies) != FERRY_OK ||
        ferry_locate(&place, call, "copies", copies, bytes) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (place.device->kind != FERRY_DEVICE_HOST) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call, "copies %p is memory of %s; pass a host array",
                          (const void *)copies, place.device->name);
    }
    return FERRY_OK;
}

ferry_status ferry_copy_boxes(ferry_queue *queue, const ferry_box_transfer *copies, size_t count) {
    FERRY_CALL_ON(queue);
    if (queue == NULL) {
        return ferry_fail_null(__func__, "queue");
    }
    ferry_status status = count > 0 ? check_list(__func__, copies, count) : FERRY_OK;
    if (status != FERRY_OK || count == 0) {
        return status;
    }
    ferry_transfer *transfers = reallocarray(NULL, count, sizeof *transfers);
    if (transfers == NULL) {
        return ferry_fail_host_memory(__func__);
    }
    for (size_t i = 0; i < count && status == FERRY_OK; i++) {
        status = read_listed_copy(&transfers[i], __func__, copies, i);
    }
    if (status == FERRY_OK) {
        status = ferry_enqueue_transfers(__func__, queue, transfers, count);
    }
    free(transfers);
    return status;
}

ferry_status ferry_fill_box(ferry_queue *queue, ferry_pitched dst, const void *value,
                            ferry_extent extent, size_t elem_size) {
    FERRY_CALL_ON(queue);
    if (queue == NULL) {
        return ferry_fail_null(__func__, "queue");
    }
    if (ferry_extent_is_empty(&extent, elem_size)) {
        return FERRY_OK;
    }
    ferry_byte_box box;
    ferry_place to;
    ferry_status status = locate_box(&box, &to, __func__, "dst", &dst, &extent, elem_size);
    return status != FERRY_OK ? status
                              : ferry_enqueue_fill(__func__, queue, box, to, value, elem_size);
}
