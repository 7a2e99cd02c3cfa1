#include "base/status.h"
#include "copy/copy.h"

#include <ferry/copy.h>

/* The bytes from a matrix's first element to the end of its last. */
static ferry_status measure(size_t *span, const char *call, const char *name, size_t ld,
                            size_t rows, size_t cols, size_t elem_size) {
    size_t elements = 0;
    if (__builtin_mul_overflow(cols - 1, ld, &elements) ||
        __builtin_add_overflow(elements, rows, &elements) ||
        __builtin_mul_overflow(elements, elem_size, span)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s %zu x cols %zu x elem_size %zu overflows; check for a negative size",
                          name, ld, cols, elem_size);
    }
    return FERRY_OK;
}

/* Walks both lists of columns, which are sorted by address. */
static bool share_a_byte(ferry_copy_side a, ferry_copy_side b, size_t run, size_t cols) {
    for (size_t i = 0, j = 0; i < cols && j < cols;) {
        const char *left = (const char *)a.pointer + (i * a.pitch);
        const char *right = (const char *)b.pointer + (j * b.pitch);
        if (ferry_ranges_overlap(left, run, right, run)) {
            return true;
        }
        bool left_is_behind = (uintptr_t)left < (uintptr_t)right;
        i += left_is_behind;
        j += !left_is_behind;
    }
    return false;
}

static ferry_status check_options(const char *call, size_t dst_ld, size_t src_ld, size_t rows,
                                  unsigned flags) {
    if ((flags & ~(unsigned)FERRY_COPY_PADDING) != 0) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call, "flags is %u; use 0 or FERRY_COPY_PADDING",
                          flags);
    }
    if (dst_ld < rows || src_ld < rows) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call, "%s is %zu; use at least rows, which is %zu",
                          dst_ld < rows ? "dst_ld" : "src_ld", dst_ld < rows ? dst_ld : src_ld,
                          rows);
    }
    return FERRY_OK;
}

ferry_status ferry_copy_matrix(ferry_queue *queue, void *dst, size_t dst_ld, const void *src,
                               size_t src_ld, size_t rows, size_t cols, size_t elem_size,
                               unsigned flags) {
    const char *call = __func__;
    bool empty = rows == 0 || cols == 0 || elem_size == 0;
    ferry_status status = queue == NULL
                              ? ferry_fail_null(call, "queue")
                              : check_options(call, dst_ld, src_ld, empty ? 0 : rows, flags);
    if (status != FERRY_OK || empty) {
        return status;
    }
    size_t dst_span = 0;
    size_t src_span = 0;
    if (measure(&dst_span, call, "dst_ld", dst_ld, rows, cols, elem_size) != FERRY_OK ||
        measure(&src_span, call, "src_ld", src_ld, rows, cols, elem_size) != FERRY_OK) {
        return ferry_last_status();
    }
    if (cols == 1 || (dst_ld == src_ld && (dst_ld == rows || (flags & FERRY_COPY_PADDING) != 0))) {
        return ferry_copy_bytes(call, queue, dst, src, dst_span);
    }

    ferry_place to;
    ferry_place from;
    if (ferry_locate(&to, call, "dst", dst, dst_span) != FERRY_OK ||
        ferry_locate(&from, call, "src", src, src_span) != FERRY_OK) {
        return ferry_last_status();
    }
    if (dst == src && dst_ld == src_ld) {
        return FERRY_OK;
    }
    ferry_copy_side dst_side = {to.device, dst, dst_ld * elem_size, to.pinned};
    ferry_copy_side src_side = {from.device, (void *)src, src_ld * elem_size, from.pinned};
    if (ferry_ranges_overlap(dst, dst_span, src, src_span) &&
        share_a_byte(dst_side, src_side, rows * elem_size, cols)) {
        return ferry_fail(
            FERRY_ERR_OVERLAP, call,
            "the matrices at dst %p and src %p share elements; copy through another array", dst,
            src);
    }
    ferry_command *copy = ferry_copy_command(call, dst_side, src_side, rows * elem_size, cols);
    return copy != NULL ? ferry_queue_submit(queue, copy) : FERRY_ERR_NO_MEMORY;
}
