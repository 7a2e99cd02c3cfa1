/* Makes, allocates and checks the descriptions of arrays. */
#include "copy/pitched.h"

#include "base/call.h"
#include "memory/alloc.h"

/* These stop at SIZE_MAX, which no box can reach. */
static size_t plus(size_t a, size_t b) {
    return __builtin_elementwise_add_sat(a, b);
}

static size_t times(size_t a, size_t b) {
    size_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

ferry_extent ferry_extent_1d(size_t nx) {
    return (ferry_extent){{nx, 1, 1}};
}

ferry_extent ferry_extent_2d(size_t nx, size_t ny) {
    return (ferry_extent){{nx, ny, 1}};
}

ferry_extent ferry_extent_3d(size_t nx, size_t ny, size_t nz) {
    return (ferry_extent){{nx, ny, nz}};
}

ferry_pitched ferry_pitched_2d(const void *data, size_t row_pitch) {
    return ferry_pitched_3d(data, row_pitch, 0);
}

ferry_pitched ferry_pitched_3d(const void *data, size_t row_pitch, size_t plane_pitch) {
    return (ferry_pitched){
        .data = (void *)data, .row_pitch = row_pitch, .plane_pitch = plane_pitch};
}

ferry_pitched ferry_pitched_packed(const void *data, ferry_extent shape) {
    return ferry_pitched_3d(data, shape.size[0], times(shape.size[0], shape.size[1]));
}

/* The sums wrap, so that an origin can be moved back. One that ends below 0 is refused in use. */
ferry_pitched ferry_pitched_at(ferry_pitched array, size_t x, size_t y, size_t z) {
    array.origin[0] += x;
    array.origin[1] += y;
    array.origin[2] += z;
    return array;
}

/* A short row is aligned to the power of two that holds it, so it too spans the fewest lines. */
static size_t padded_row(size_t elements, size_t elem_size) {
    enum { cache_line = 128 };
    size_t alignment = 1;
    while (alignment < cache_line && alignment < times(elements, elem_size)) {
        alignment *= 2;
    }
    size_t step = alignment >> __builtin_ctzl(elem_size | alignment);
    return plus(elements, -elements % step);
}

ferry_pitched ferry_alloc_pitched(ferry_queue *queue, ferry_extent shape, size_t elem_size) {
    FERRY_CALL();
    size_t row_pitch = padded_row(shape.size[0], elem_size);
    size_t plane_pitch = times(row_pitch, shape.size[1]);
    size_t bytes = times(times(plane_pitch, shape.size[2]), elem_size);
    if (bytes > PTRDIFF_MAX) {
        ferry_note_failure(FERRY_ERR_ARGUMENT, __func__,
                           "shape %zu x %zu x %zu with elem_size %zu overflows; check for a "
                           "negative size",
                           shape.size[0], shape.size[1], shape.size[2], elem_size);
        return (ferry_pitched){0};
    }
    void *data = ferry_allocate_array(__func__, queue, bytes, 1, false);
    return data != NULL ? ferry_pitched_3d(data, row_pitch, plane_pitch) : (ferry_pitched){0};
}

bool ferry_extent_is_empty(const ferry_extent *extent, size_t elem_size) {
    return extent->size[0] == 0 || extent->size[1] == 0 || extent->size[2] == 0 || elem_size == 0;
}

ferry_status ferry_read_box(ferry_byte_box *box, size_t *reach, const char *call, const char *name,
                            const ferry_pitched *array, const ferry_extent *extent,
                            size_t elem_size) {
    static const char *const units[] = {"row", "plane"};
    const size_t pitches[] = {array->row_pitch, array->plane_pitch};
    const size_t *origin = array->origin;
    const size_t *size = extent->size;
    size_t first = origin[0];
    size_t end = plus(origin[0], size[0]); /* of the box, within a row, a plane and the array */
    for (size_t dim = 0; dim < 2 && end <= PTRDIFF_MAX; dim++) {
        size_t last = plus(origin[dim + 1], size[dim + 1] - 1);
        if (pitches[dim] < end && (pitches[dim] != 0 || last != 0)) {
            return ferry_fail(FERRY_ERR_ARGUMENT, call,
                              "%s.%s_pitch is %zu, but the box ends %zu elements into a %s; use a "
                              "longer pitch, or a smaller origin or extent",
                              name, units[dim], pitches[dim], end, units[dim]);
        }
        first += origin[dim + 1] * pitches[dim];
        end = plus(end, times(last, pitches[dim]));
    }
    if (times(end, elem_size) > PTRDIFF_MAX) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "extent %zu x %zu x %zu at %s.origin (%zu, %zu, %zu), with pitches %zu "
                          "and %zu and elem_size %zu, overflows; check for a negative size",
                          size[0], size[1], size[2], name, origin[0], origin[1], origin[2],
                          pitches[0], pitches[1], elem_size);
    }
    *reach = end * elem_size;
    *box = (ferry_byte_box){(char *)((uintptr_t)array->data + (first * elem_size)),
                            size[0] * elem_size,
                            {size[1], size[2]},
                            {pitches[0] * elem_size, pitches[1] * elem_size}};
    return FERRY_OK;
}
