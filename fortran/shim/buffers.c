/* Buffers of Fortran arrays. */
#include "sections.h"

#include "memory/buffer.h"

FERRY_DETAIL_API ferry_buffer *ferry_fortran_buffer_create(ferry_queue *queue,
                                                           ferry_descriptor array);

ferry_buffer *ferry_fortran_buffer_create(ferry_queue *queue, ferry_descriptor array) {
    FERRY_CALL();
    ferry_fortran_call call = ferry_fortran_begin("ferry_buffer_create", queue);
    ferry_fortran_array host = ferry_fortran_elements(&call, "host", array);
    return call.status == FERRY_OK
               ? ferry_buffer_create(queue, host.data, host.count, host.elem_size)
               : NULL;
}

/* C takes the size of an element from the buffer. */
static ferry_box_transfer box_in(ferry_fortran_call *call, const ferry_buffer *buffer,
                                 ferry_descriptor section) {
    ferry_box_transfer box = ferry_fortran_box(call, "section", section);
    if (buffer != NULL && buffer->count * box.elem_size != buffer->bytes) {
        ferry_fortran_refuse(
            call,
            "section has elements of %zu bytes, but the buffer's have %zu; pass whole elements",
            box.elem_size, buffer->bytes / buffer->count);
    }
    return box;
}

#define DEFINE_BOX_ENTRY(name)                                                                     \
    FERRY_FORTRAN_ENTRY(name, ferry_queue *queue, ferry_buffer *buffer,                            \
                        ferry_descriptor section) {                                                \
        FERRY_CALL_ON(queue);                                                                      \
        ferry_fortran_call call = ferry_fortran_begin("ferry_" #name, queue);                      \
        ferry_box_transfer box = box_in(&call, buffer, section);                                   \
        return call.status != FERRY_OK || box.extent.size[0] == 0                                  \
                   ? call.status                                                                   \
                   : ferry_##name(queue, buffer, box.dst, box.extent);                             \
    }
DEFINE_BOX_ENTRY(buffer_box_to_device)
DEFINE_BOX_ENTRY(buffer_box_to_host)
