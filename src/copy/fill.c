#include "base/status.h"
#include "copy/copy.h"
#include "copy/fill_kernels.h"
#include "device/device.h"

#include <ferry/copy.h>
#include <string.h>

/* The shortest period of the value that divides a pattern, or 0. Zeros of any size have one. */
static size_t pattern_period(const char *value, size_t elem_size) {
    for (size_t period = 1; period <= ferry_pattern_bytes && elem_size % period == 0; period *= 2) {
        if (memcmp(value, value + period, elem_size - period) == 0) {
            return period;
        }
    }
    return 0;
}

static ferry_status prepare(ferry_command **first, ferry_launch_request request, void *dst,
                            size_t bytes, const void *value, size_t elem_size) {
    size_t period = pattern_period(value, elem_size);
    if (period != 0) {
        return ferry_prepare_pattern(first, request, dst, bytes, value, period);
    }
    *first = ferry_store_command(request.call,
                                 (ferry_copy_side){.device = request.device, .pointer = dst}, value,
                                 elem_size);
    if (*first == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    ferry_status status = ferry_prepare_repeat(&(*first)->next, request, dst, bytes, elem_size);
    if (status != FERRY_OK) {
        ferry_command_discard(*first);
    }
    return status;
}

ferry_status ferry_fill(ferry_queue *queue, void *dst, const void *value, size_t count,
                        size_t elem_size) {
    size_t bytes = 0;
    ferry_status status = queue == NULL ? ferry_fail_null(__func__, "queue")
                                        : ferry_checked_bytes(&bytes, __func__, count, elem_size);
    if (status != FERRY_OK || bytes == 0) {
        return status;
    }
    ferry_place to;
    ferry_place from;
    if (ferry_locate(&to, __func__, "dst", dst, bytes) != FERRY_OK ||
        ferry_locate(&from, __func__, "value", value, elem_size) != FERRY_OK) {
        return ferry_last_status();
    }
    if (from.device->kind != FERRY_DEVICE_HOST) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                          "value %p is memory of %s; pass a host address", value,
                          from.device->name);
    }
    ferry_command *first = NULL;
    status = prepare(&first,
                     (ferry_launch_request){.call = __func__, .queue = queue, .device = to.device},
                     dst, bytes, value, elem_size);
    return status == FERRY_OK ? ferry_queue_submit(queue, first) : status;
}
