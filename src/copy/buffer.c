/* Copies between a buffer's host array and its twin. */
#include "memory/buffer.h"

#include "backend/run.h"
#include "base/process.h"
#include "copy/enqueue.h"
#include "copy/pitched.h"
#include "memory/foreign.h"
#include "queue/queue.h"

static ferry_status check_buffer(const char *call, const ferry_queue *queue,
                                 const ferry_buffer *buffer) {
    if (buffer == NULL || queue == NULL) {
        return ferry_fail_null(call, buffer == NULL ? "buffer" : "queue");
    }
    if (ferry_check_process(call) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    bool adopted = buffer->backing == NULL;
    if (adopted &&
        (ferry_mapping_of(buffer->device, buffer->host, buffer->bytes) != ferry_wholly_mapped ||
         ferry_mapped_on(buffer->device, buffer->host) != buffer->twin)) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "buffer adopted the mapping of %p, which has ended; destroy the buffer first",
            buffer->host);
    }
    if (adopted && ferry_view_mapping(call, buffer->device, buffer->host, buffer->bytes) == NULL) {
        return ferry_failed_status();
    }
    return FERRY_OK;
}

/* An empty buffer does not keep the size, and any will do. */
static size_t elem_size_of(const ferry_buffer *buffer) {
    return buffer->count > 0 ? buffer->bytes / buffer->count : 1;
}

/* `shape` starts `offset` bytes into both arrays. */
static ferry_status move(const char *call, ferry_queue *queue, const ferry_buffer *buffer,
                         ferry_byte_box shape, size_t offset, bool to_device) {
    if (shape.run == 0) {
        return FERRY_OK;
    }
    ferry_byte_box host = shape;
    ferry_byte_box twin = shape;
    host.begin = (char *)buffer->host + offset;
    twin.begin = (char *)buffer->twin + offset;
    return to_device ? ferry_enqueue_copy(call, queue, twin, host)
                     : ferry_enqueue_copy(call, queue, host, twin);
}

static ferry_status move_part(const char *call, ferry_queue *queue, const ferry_buffer *buffer,
                              size_t first, size_t count, bool to_device) {
    ferry_status status = check_buffer(call, queue, buffer);
    if (status != FERRY_OK || count == 0) {
        return status;
    }
    if (first > buffer->count || count > buffer->count - first) {
        return ferry_fail(FERRY_ERR_BOUNDS, call,
                          "first %zu and count %zu leave a buffer of %zu elements; use a smaller "
                          "part",
                          first, count, buffer->count);
    }
    size_t elem_size = elem_size_of(buffer);
    return move(call, queue, buffer, ferry_flat_box(NULL, count * elem_size), first * elem_size,
                to_device);
}

static ferry_status move_box(const char *call, ferry_queue *queue, const ferry_buffer *buffer,
                             const ferry_pitched *array, const ferry_extent *extent,
                             bool to_device) {
    ferry_status status = check_buffer(call, queue, buffer);
    if (status != FERRY_OK || ferry_extent_is_empty(extent, elem_size_of(buffer))) {
        return status;
    }
    ferry_byte_box box;
    size_t reach = 0;
    status = ferry_read_box(&box, &reach, call, "array", array, extent, elem_size_of(buffer));
    if (status != FERRY_OK) {
        return status;
    }
    uintptr_t data = (uintptr_t)array->data;
    uintptr_t base =
        (uintptr_t)(data - (uintptr_t)buffer->host < buffer->bytes ? buffer->host : buffer->twin);
    if (data - base >= buffer->bytes) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "array.data %p is not in the buffer; use ferry_buffer_host() or "
                          "ferry_buffer_device()",
                          array->data);
    }
    if (reach > buffer->bytes - (data - base)) {
        return ferry_fail(FERRY_ERR_BOUNDS, call,
                          "array needs %zu bytes from offset %zu of a buffer of %zu bytes; use a "
                          "smaller origin or extent",
                          reach, (size_t)(data - base), buffer->bytes);
    }
    return move(call, queue, buffer, box, (uintptr_t)box.begin - base, to_device);
}

ferry_status ferry_buffer_to_device(ferry_queue *queue, ferry_buffer *buffer) {
    FERRY_CALL_ON(queue);
    return move_part(__func__, queue, buffer, 0, ferry_buffer_count(buffer), true);
}

ferry_status ferry_buffer_to_host(ferry_queue *queue, ferry_buffer *buffer) {
    FERRY_CALL_ON(queue);
    return move_part(__func__, queue, buffer, 0, ferry_buffer_count(buffer), false);
}

ferry_status ferry_buffer_part_to_device(ferry_queue *queue, ferry_buffer *buffer, size_t first,
                                         size_t count) {
    FERRY_CALL_ON(queue);
    return move_part(__func__, queue, buffer, first, count, true);
}

ferry_status ferry_buffer_part_to_host(ferry_queue *queue, ferry_buffer *buffer, size_t first,
                                       size_t count) {
    FERRY_CALL_ON(queue);
    return move_part(__func__, queue, buffer, first, count, false);
}

ferry_status ferry_buffer_box_to_device(ferry_queue *queue, ferry_buffer *buffer,
                                        ferry_pitched array, ferry_extent extent) {
    FERRY_CALL_ON(queue);
    return move_box(__func__, queue, buffer, &array, &extent, true);
}

ferry_status ferry_buffer_box_to_host(ferry_queue *queue, ferry_buffer *buffer, ferry_pitched array,
                                      ferry_extent extent) {
    FERRY_CALL_ON(queue);
    return move_box(__func__, queue, buffer, &array, &extent, false);
}
