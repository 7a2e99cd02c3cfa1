#include "algo/algorithm.h"
#include "memory/place.h"
#include "queue/queue.h"

#include <ferry/detail/item.h>

static ferry_status check_input(const ferry_device *device, const ferry_detail_algorithm *algorithm,
                                ferry_detail_array out) {
    ferry_detail_array in = algorithm->in;
    size_t n = algorithm->n;
    ferry_status status = ferry_check_elements(device, algorithm->call, in, n);
    bool in_place = out.pointer == in.pointer && out.elem_size == in.elem_size;
    if (status == FERRY_OK && !in_place &&
        ferry_ranges_overlap(out.pointer, n * out.elem_size, in.pointer, n * in.elem_size)) {
        return ferry_fail(
            FERRY_ERR_OVERLAP, algorithm->call,
            "out %p overlaps in %p; use separate arrays, or the same one with elements of one size",
            out.pointer, in.pointer);
    }
    return status;
}

ferry_status ferry_detail_transform(ferry_queue *queue, const ferry_detail_algorithm *algorithm,
                                    ferry_detail_array out) {
    if (queue == NULL) {
        return ferry_fail_null(algorithm->call, "queue");
    }
    size_t n = algorithm->n;
    if (n == 0) {
        return FERRY_OK;
    }
    ferry_status status = ferry_check_elements(queue->device, algorithm->call, out, n);
    if (status == FERRY_OK && algorithm->in.name != NULL) {
        status = check_input(queue->device, algorithm, out);
    }
    ferry_command *command = NULL;
    if (status == FERRY_OK) {
        size_t count =
            ferry_uses_groups(queue->device) ? ferry_detail_divide_up(n, algorithm->tile) : n;
        status = ferry_algorithm_prepare(&command, queue, algorithm, count, NULL);
    }
    return status == FERRY_OK ? ferry_queue_submit(queue, command) : status;
}
