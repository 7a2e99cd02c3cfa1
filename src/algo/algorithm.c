#include "algo/algorithm.h"

#include "base/settings.h"
#include "base/status.h"
#include "device/device.h"
#include "launch/launch.h"
#include "memory/place.h"

#include <ferry/detail/tuning_cpu.h>

bool ferry_uses_groups(const ferry_device *device) {
    return device->kind == FERRY_DEVICE_GPU || ferry_settings_get()->cpu_runs_gpu_algorithms;
}

ferry_status ferry_check_pointer(const char *call, ferry_detail_array array) {
    if (array.pointer == NULL) {
        return ferry_fail_null(call, array.name);
    }
    if ((uintptr_t)array.pointer % array.alignment != 0) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call, "%s %p is misaligned; use a multiple of %zu",
                          array.name, array.pointer, array.alignment);
    }
    return FERRY_OK;
}

ferry_status ferry_check_elements(const ferry_device *device, const char *call,
                                  ferry_detail_array array, size_t n) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(n, array.elem_size, &bytes)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "n is %zu, so the size of %s overflows; check for a negative size", n,
                          array.name);
    }
    ferry_status status = ferry_check_pointer(call, array);
    return status == FERRY_OK ? ferry_check_array(device, call, array.name, array.pointer, bytes)
                              : status;
}

ferry_status ferry_algorithm_prepare(ferry_command **command, ferry_queue *queue,
                                     const ferry_detail_algorithm *algorithm, size_t count,
                                     const ferry_detail_array *results) {
    ferry_device *device = ferry_queue_device(queue);
    bool is_light = algorithm->in.name != NULL && algorithm->n < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS;
    ferry_launch_request request = {.call = algorithm->call,
                                    .queue = queue,
                                    .device = device,
                                    .kernel = algorithm->on_cores,
                                    .range = ferry_range_1d(count),
                                    .packet = algorithm->packet,
                                    .serial_below = is_light ? SIZE_MAX : 0,
                                    .pointers_are = "the context"};
    for (size_t i = 0; results != NULL && i < ferry_max_addresses; i++) {
        request.addresses[i] = results[i].pointer;
    }
    if (ferry_uses_groups(device)) {
        request.kernel = algorithm->on_groups;
        request.range = ferry_range_groups(request.range, ferry_range_1d(algorithm->group_size));
        request.serial_below = 0;
    }
    return ferry_launch_prepare(command, &request);
}
