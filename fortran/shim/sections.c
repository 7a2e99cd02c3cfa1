#include "sections.h"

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

void ferry_fortran_need_one_shape(ferry_fortran_call *call, ferry_descriptor dst,
                                  ferry_descriptor src) {
    walk dst_walk = walk_of(call, "dst", dst), src_walk = walk_of(call, "src", src);
    need_one_shape(call, &dst_walk, &src_walk);
}

ferry_box_transfer ferry_fortran_box(ferry_fortran_call *call, const char *name,
                                     ferry_descriptor section) {
    ferry_fortran_array array = ferry_fortran_section(call, name, section);
    ferry_box_transfer box = {0};
    if (call->status == FERRY_OK && array.count > 0) {
        walk own = walk_of(call, name, section);
        box = fold_into_box(call, &own, &own);
    }
    box.dst.data = box.src.data = array.data;
    box.elem_size = array.elem_size;
    return box;
}

ferry_box_transfer ferry_fortran_transfer(ferry_fortran_call *call, ferry_descriptor dst,
                                          ferry_descriptor src) {
    ferry_fortran_array from = ferry_fortran_section(call, "src", src);
    ferry_fortran_array to = ferry_fortran_section(call, "dst", dst);
    ferry_fortran_need_type_of(call, to, from);
    ferry_fortran_need_size_of(call, to, from);
    ferry_box_transfer box = {0};
    if (call->status == FERRY_OK && from.count > 0) {
        walk dst_walk = walk_of(call, "dst", dst), src_walk = walk_of(call, "src", src);
        if (dst->rank == 1 && ferry_fortran_is_contiguous(dst)) {
            dst_walk = packed_like(src_walk);
        } else if (src->rank == 1 && ferry_fortran_is_contiguous(src)) {
            src_walk = packed_like(dst_walk);
        }
        need_one_shape(call, &dst_walk, &src_walk);
        box = fold_into_box(call, &dst_walk, &src_walk);
    }
    box.dst.data = to.data;
    box.src.data = from.data;
    box.elem_size = to.elem_size;
    return box;
}
