/* Copies and fills of arrays, and of sections, which become boxes. */
#include "sections.h"

#include <ferry/copy.h>

FERRY_FORTRAN_ENTRY(copy, ferry_queue *queue, ferry_descriptor dst, ferry_descriptor src) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_copy", queue);
    ferry_fortran_array from = ferry_fortran_elements(&call, "src", src);
    ferry_fortran_array to = ferry_fortran_like(&call, "dst", dst, from);
    if (call.status == FERRY_OK && from.count > 0 && dst->rank == src->rank) {
        ferry_fortran_need_one_shape(&call, dst, src);
    }
    return ferry_fortran_run(&call, ferry_copy(queue, to.data, from.data, to.count * to.elem_size));
}

FERRY_FORTRAN_ENTRY(copy_box, ferry_queue *queue, ferry_descriptor dst, ferry_descriptor src) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_copy_box", queue);
    ferry_box_transfer box = ferry_fortran_transfer(&call, dst, src);
    if (box.extent.size[0] == 0) {
        return call.status;
    }
    return ferry_fortran_run(&call,
                             ferry_copy_box(queue, box.dst, box.src, box.extent, box.elem_size));
}

/* One that is refused keeps no element size, so that its batch is refused too. */
FERRY_FORTRAN_ENTRY(describe_box, ferry_box_transfer *transfer, ferry_descriptor dst,
                    ferry_descriptor src) {
    FERRY_CALL();
    ferry_fortran_call call = {.name = "ferry_describe_box"};
    *transfer = ferry_fortran_transfer(&call, dst, src);
    transfer->elem_size = call.status == FERRY_OK ? transfer->elem_size : 0;
    return call.status;
}

FERRY_FORTRAN_ENTRY(copy_boxes, ferry_queue *queue, ferry_descriptor transfers) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_copy_boxes", queue);
    const ferry_box_transfer *boxes = transfers->base_addr;
    size_t count = transfers->dim[0].extent > 0 ? (size_t)transfers->dim[0].extent : 0;
    for (size_t i = 0; i < count; i++) {
        if (boxes[i].elem_size == 0) {
            ferry_fortran_refuse(
                &call, "transfers(%zu) is not set; pass it to ferry_describe_box first", i + 1);
        } else if (boxes[i].extent.size[0] != 0 && (ferry_fortran_is_ordinary(boxes[i].dst.data) ||
                                                    ferry_fortran_is_ordinary(boxes[i].src.data))) {
            call.ordinary = "a section of transfers";
        }
    }
    return ferry_fortran_run(&call, ferry_copy_boxes(queue, boxes, count));
}

/* The leading dimension of a section of a matrix. */
static size_t leading_dimension(ferry_fortran_call *call, const char *name,
                                ferry_descriptor matrix) {
    const CFI_dim_t *dim = matrix->dim;
    CFI_index_t size = (CFI_index_t)matrix->elem_len;
    bool has_columns = dim[1].extent > 1;
    if (size == 0 || (dim[0].extent > 1 && dim[0].sm != size) ||
        (has_columns && (dim[1].sm <= 0 || dim[1].sm % size != 0))) {
        ferry_fortran_refuse(call, "%s has gaps within a column, or runs backwards; pass a block",
                             name);
        return 0;
    }
    return (size_t)(has_columns ? dim[1].sm / size : dim[0].extent);
}

typedef struct matrices {
    size_t rows, cols, dst_ld, src_ld; /* the shape is the source's, and 0 if there is no work */
} matrices;

static matrices read_matrices(ferry_fortran_call *call, ferry_descriptor dst, ferry_descriptor src,
                              bool transposes) {
    ferry_fortran_array from = ferry_fortran_section(call, "src", src);
    ferry_fortran_array to = ferry_fortran_section(call, "dst", dst);
    ferry_fortran_need_type_of(call, to, from);
    ferry_fortran_need_size_of(call, to, from);
    if (dst->rank != 2 || src->rank != 2) {
        ferry_fortran_refuse(call, "dst has rank %d and src has rank %d; pass two matrices",
                             dst->rank, src->rank);
    }
    if (call->status != FERRY_OK || from.count == 0) {
        return (matrices){0};
    }
    if (dst->dim[0].extent != src->dim[transposes].extent) {
        ferry_fortran_refuse(call, "dst is %td x %td; make it %td x %td", dst->dim[0].extent,
                             dst->dim[1].extent, src->dim[transposes].extent,
                             src->dim[!transposes].extent);
    }
    size_t dst_ld = leading_dimension(call, "dst", dst);
    return (matrices){(size_t)src->dim[0].extent, (size_t)src->dim[1].extent, dst_ld,
                      leading_dimension(call, "src", src)};
}

FERRY_FORTRAN_ENTRY(copy_matrix, ferry_queue *queue, ferry_descriptor dst, ferry_descriptor src,
                    const unsigned *flags) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_copy_matrix", queue);
    matrices both = read_matrices(&call, dst, src, false);
    return both.rows == 0
               ? call.status
               : ferry_fortran_run(&call, ferry_copy_matrix(queue, dst->base_addr, both.dst_ld,
                                                            src->base_addr, both.src_ld, both.rows,
                                                            both.cols, dst->elem_len,
                                                            flags != NULL ? *flags : 0));
}

FERRY_FORTRAN_ENTRY(copy_transposed, ferry_queue *queue, ferry_descriptor dst,
                    ferry_descriptor src) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_copy_transposed", queue);
    matrices both = read_matrices(&call, dst, src, true);
    return both.rows == 0
               ? call.status
               : ferry_fortran_run(&call, ferry_copy_transposed(
                                              queue, dst->base_addr, both.dst_ld, src->base_addr,
                                              both.src_ld, both.rows, both.cols, dst->elem_len));
}

FERRY_FORTRAN_ENTRY(fill, ferry_queue *queue, ferry_descriptor dst, ferry_descriptor value) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_fill", queue);
    ferry_fortran_array to = ferry_fortran_elements(&call, "dst", dst);
    ferry_fortran_array element = ferry_fortran_values(&call, "value", value, 1);
    ferry_fortran_need_type_of(&call, element, to);
    return ferry_fortran_run(&call,
                             ferry_fill(queue, to.data, element.data, to.count, to.elem_size));
}

FERRY_FORTRAN_ENTRY(fill_box, ferry_queue *queue, ferry_descriptor dst, ferry_descriptor value) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_fill_box", queue);
    ferry_fortran_array to = ferry_fortran_section(&call, "dst", dst);
    ferry_fortran_array element = ferry_fortran_values(&call, "value", value, 1);
    ferry_fortran_need_type_of(&call, element, to);
    if (call.status != FERRY_OK || to.count == 0) {
        return call.status;
    }
    ferry_box_transfer box = ferry_fortran_box(&call, "dst", dst);
    return ferry_fortran_run(
        &call, ferry_fill_box(queue, box.dst, element.data, box.extent, to.elem_size));
}
