/* Copies of column-major matrices. */
#include "copy/enqueue.h"
#include "queue/queue.h"

#include <ferry/copy.h>

/* The bytes from a matrix's first element to the end of its last. */
static ferry_status measure(size_t *span, const char *call, const char *name, size_t ld,
                            size_t rows, size_t cols, size_t elem_size) {
    size_t elements = 0;
    if (ld < rows) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s is %zu; use at least the length of a column, which is %zu", name, ld,
                          rows);
    }
    if (__builtin_mul_overflow(cols - 1, ld, &elements) ||
        __builtin_add_overflow(elements, rows, &elements) ||
        __builtin_mul_overflow(elements, elem_size, span)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s %zu x %zu columns x elem_size %zu overflows; check for a negative "
                          "size",
                          name, ld, cols, elem_size);
    }
    return FERRY_OK;
}

/* Element (i, j) is `i * step + j * ld` elements on. */
static ferry_byte_box elements_of(const void *matrix, size_t step, size_t ld, size_t rows,
                                  size_t cols, size_t elem_size) {
    return (ferry_byte_box){
        (char *)matrix, elem_size, {rows, cols}, {step * elem_size, ld * elem_size}};
}

ferry_status ferry_copy_matrix(ferry_queue *queue, void *dst, size_t dst_ld, const void *src,
                               size_t src_ld, size_t rows, size_t cols, size_t elem_size,
                               unsigned flags) {
    FERRY_CALL_ON(queue);
    const char *call = __func__;
    if (queue == NULL) {
        return ferry_fail_null(call, "queue");
    }
    if ((flags & ~(unsigned)FERRY_COPY_PADDING) != 0) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call, "flags is %u; use 0 or FERRY_COPY_PADDING",
                          flags);
    }
    if (rows == 0 || cols == 0 || elem_size == 0) {
        return FERRY_OK;
    }
    size_t span = 0;
    if (measure(&span, call, "dst_ld", dst_ld, rows, cols, elem_size) != FERRY_OK ||
        measure(&span, call, "src_ld", src_ld, rows, cols, elem_size) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (dst_ld == src_ld && (flags & FERRY_COPY_PADDING) != 0) {
        return ferry_enqueue_copy(call, queue, ferry_flat_box(dst, span),
                                  ferry_flat_box(src, span));
    }
    return ferry_enqueue_copy(call, queue, elements_of(dst, 1, dst_ld, rows, cols, elem_size),
                              elements_of(src, 1, src_ld, rows, cols, elem_size));
}

ferry_status ferry_copy_transposed(ferry_queue *queue, void *dst, size_t dst_ld, const void *src,
                                   size_t src_ld, size_t rows, size_t cols, size_t elem_size) {
    FERRY_CALL_ON(queue);
    const char *call = __func__;
    if (queue == NULL) {
        return ferry_fail_null(call, "queue");
    }
    if (rows == 0 || cols == 0 || elem_size == 0) {
        return FERRY_OK;
    }
    size_t span = 0;
    /* NOLINTNEXTLINE(readability-suspicious-call-argument): the transpose has them swapped */
    if (measure(&span, call, "dst_ld", dst_ld, cols, rows, elem_size) != FERRY_OK ||
        measure(&span, call, "src_ld", src_ld, rows, cols, elem_size) != FERRY_OK) {
        return ferry_failed_status();
    }
    return ferry_enqueue_copy(call, queue, elements_of(dst, dst_ld, 1, rows, cols, elem_size),
                              elements_of(src, 1, src_ld, rows, cols, elem_size));
}
