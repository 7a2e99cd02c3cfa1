/* Copies and fills of arrays, and of sections, which become boxes. */
#include "call.h"

#include <ferry/box.h>
#include <ferry/copy.h>

enum { box_rank = 3 };

/* The dimensions of a section that have more than one element. Strides count elements. */
typedef struct walk {
    size_t rank, extent[CFI_MAX_RANK], stride[CFI_MAX_RANK];
} walk;

static walk walk_of(ferry_fortran_call *call, const char *name, ferry_descriptor section) {
    walk result = {0};
    CFI_index_t size = (CFI_index_t)section->elem_len;
    for (int d = 0; d < section->rank && size > 0; d++) {
        const CFI_dim_t *dim = &section->dim[d];
        if (dim->extent <= 1) {
            continue;
        }
        if (dim->sm <= 0 || dim->sm % size != 0) {
            ferry_fortran_refuse(call,
                                 "%s steps by %td bytes in dimension %d; make that a positive "
                                 "multiple of its elements' %td",
                                 name, dim->sm, d + 1, size);
        }
        result.extent[result.rank] = (size_t)dim->extent;
        result.stride[result.rank++] = (size_t)(dim->sm / size);
    }
    return result;
}

static walk packed_like(walk other) {
    for (size_t d = 0; d < other.rank; d++) {
        other.stride[d] = d == 0 ? 1 : other.stride[d - 1] * other.extent[d - 1];
    }
    return other;
}

static void need_one_shape(ferry_fortran_call *call, const walk *dst, const walk *src) {
    for (size_t d = 0; d < dst->rank || d < src->rank; d++) {
        if (dst->extent[d] != src->extent[d]) {
            ferry_fortran_refuse(call,
                                 "dst has an extent of %zu where src has %zu; give them one shape",
                                 dst->extent[d], src->extent[d]);
        }
    }
}

/* Joins each dimension to the one before it, if it carries that on in both sections. */
static ferry_box_transfer fold_into_box(ferry_fortran_call *call, const walk *dst,
                                        const walk *src) {
    size_t size[box_rank] = {1, 1, 1}, to[box_rank] = {1}, from[box_rank] = {1}, last = 0;
    for (size_t d = 0; d < dst->rank; d++) {
        if (dst->stride[d] != to[last] * size[last] || src->stride[d] != from[last] * size[last]) {
            if (last + 1 == box_rank) {
                ferry_fortran_refuse(call,
                                     "a section has gaps in more than two dimensions; take it "
                                     "one slice at a time");
                break;
            }
            last++;
            to[last] = dst->stride[d];
            from[last] = src->stride[d];
        }
        size[last] *= dst->extent[d];
    }
    return (ferry_box_transfer){.dst = ferry_pitched_3d(NULL, to[1], to[2]),
                                .src = ferry_pitched_3d(NULL, from[1], from[2]),
                                .extent = ferry_extent_3d(size[0], size[1], size[2])};
}

FERRY_FORTRAN_ENTRY(copy, ferry_queue *queue, ferry_descriptor dst, ferry_descriptor src) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_copy", queue);
    ferry_fortran_array from = ferry_fortran_elements(&call, "src", src);
    ferry_fortran_array to = ferry_fortran_like(&call, "dst", dst, from);
    if (call.status == FERRY_OK && from.count > 0 && dst->rank == src->rank) {
        walk dst_walk = walk_of(&call, "dst", dst), src_walk = walk_of(&call, "src", src);
        need_one_shape(&call, &dst_walk, &src_walk);
    }
    return ferry_fortran_run(&call, ferry_copy(queue, to.data, from.data, to.count * to.elem_size));
}

FERRY_FORTRAN_ENTRY(copy_box, ferry_queue *queue, ferry_descriptor dst, ferry_descriptor src) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_copy_box", queue);
    ferry_fortran_array from = ferry_fortran_section(&call, "src", src);
    ferry_fortran_array to = ferry_fortran_section(&call, "dst", dst);
    ferry_fortran_need_type_of(&call, to, from);
    ferry_fortran_need_size_of(&call, to, from);
    if (call.status != FERRY_OK || from.count == 0) {
        return call.status;
    }
    walk dst_walk = walk_of(&call, "dst", dst), src_walk = walk_of(&call, "src", src);
    if (dst->rank == 1 && ferry_fortran_is_contiguous(dst)) {
        dst_walk = packed_like(src_walk);
    } else if (src->rank == 1 && ferry_fortran_is_contiguous(src)) {
        src_walk = packed_like(dst_walk);
    }
    need_one_shape(&call, &dst_walk, &src_walk);
    ferry_box_transfer box = fold_into_box(&call, &dst_walk, &src_walk);
    box.dst.data = to.data;
    box.src.data = from.data;
    return ferry_fortran_run(&call,
                             ferry_copy_box(queue, box.dst, box.src, box.extent, to.elem_size));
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

FERRY_FORTRAN_ENTRY(copy_transposed, ferry_queue *queue, ferry_descriptor dst,
                    ferry_descriptor src) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_copy_transposed", queue);
    ferry_fortran_array from = ferry_fortran_section(&call, "src", src);
    ferry_fortran_array to = ferry_fortran_section(&call, "dst", dst);
    ferry_fortran_need_type_of(&call, to, from);
    ferry_fortran_need_size_of(&call, to, from);
    if (dst->rank != 2 || src->rank != 2) {
        ferry_fortran_refuse(&call, "dst has rank %d and src has rank %d; pass two matrices",
                             dst->rank, src->rank);
    }
    if (call.status != FERRY_OK || from.count == 0) {
        return call.status;
    }
    size_t rows = (size_t)src->dim[0].extent, cols = (size_t)src->dim[1].extent;
    if ((size_t)dst->dim[0].extent != cols) {
        ferry_fortran_refuse(&call, "dst is %td x %td; make it %zu x %zu", dst->dim[0].extent,
                             dst->dim[1].extent, cols, rows);
    }
    size_t dst_ld = leading_dimension(&call, "dst", dst);
    size_t src_ld = leading_dimension(&call, "src", src);
    return ferry_fortran_run(&call, ferry_copy_transposed(queue, to.data, dst_ld, from.data, src_ld,
                                                          rows, cols, to.elem_size));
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
    walk dst_walk = walk_of(&call, "dst", dst);
    ferry_box_transfer box = fold_into_box(&call, &dst_walk, &dst_walk);
    box.dst.data = to.data;
    return ferry_fortran_run(
        &call, ferry_fill_box(queue, box.dst, element.data, box.extent, to.elem_size));
}
