/** @file
 * Copies and fills, between any kinds of memory and any devices. ferry/box.h has those of boxes.
 *
 * The direction follows from the pointers. No call here blocks: arrays, pageable ones too, are
 * read and written in queue order and must live until then. Zero sizes succeed. Every call fails
 * with FERRY_ERR_ARGUMENT for a NULL, memory whose free is pending or a size that overflows, and
 * with FERRY_ERR_BOUNDS for a range that leaves an allocation that Ferry knows.
 */
#ifndef FERRY_COPY_H
#define FERRY_COPY_H

#include <ferry/detail/element_checks.h>
#include <ferry/queue.h>

/** Flags for ferry_copy_matrix(). */
enum {
    FERRY_COPY_PADDING = 1 /**< with equal leading dimensions, copy the padding too, in one piece */
};

/** Enqueues a copy of @p bytes bytes. ferry_copy_n() counts elements.
 *
 * `dst == src` does nothing. Any other overlap fails with FERRY_ERR_OVERLAP.
 */
FERRY_DETAIL_API ferry_status ferry_copy(ferry_queue *queue, void *dst, const void *src,
                                         size_t bytes);

/** ferry_copy() of @p count elements. Both pointers are to one type, which is not void. */
#define ferry_copy_n(queue, dst, src, count)                                                       \
    ferry_detail_copy_n(queue, FERRY_DETAIL_SAME_ELEMENTS(dst, src), src, count, sizeof *(src))

/** Allocates like ferry_alloc(), and enqueues a copy of @p src to the new memory. */
FERRY_DETAIL_API void *ferry_clone(ferry_queue *queue, const void *src, size_t count,
                                   size_t elem_size);

/** Enqueues @p count copies of one element of any size.
 *
 * @p value is host memory, and is read during the call.
 */
FERRY_DETAIL_API ferry_status ferry_fill(ferry_queue *queue, void *dst, const void *value,
                                         size_t count, size_t elem_size);

/** ferry_fill() with @p value, converted as by `dst[i] = value`. */
#ifdef __cplusplus
#define ferry_fill_n(queue, dst, value, count) ferry_detail_fill_n(queue, dst, value, count)
#else
#define ferry_fill_n(queue, dst, value, count)                                                     \
    __extension__({                                                                                \
        (void)FERRY_DETAIL_REFUSE_VOID(*(dst));                                                    \
        const __typeof__(*(dst)) ferry_fill_value = (value);                                       \
        ferry_fill(queue, dst, &ferry_fill_value, count, sizeof ferry_fill_value);                 \
    })
#endif

/** Enqueues a copy of a column-major matrix. Leading dimensions count elements.
 *
 * Padding is never written, unless @p flags has FERRY_COPY_PADDING and `dst_ld == src_ld`: then it
 * is one flat copy of `(cols - 1) * ld + rows` elements.
 *
 * A leading dimension below @p rows fails with FERRY_ERR_ARGUMENT. Matrices that share an element
 * fail with FERRY_ERR_OVERLAP, unless they are the same. Disjoint blocks of one matrix are fine.
 */
FERRY_DETAIL_API ferry_status ferry_copy_matrix(ferry_queue *queue, void *dst, size_t dst_ld,
                                                const void *src, size_t src_ld, size_t rows,
                                                size_t cols, size_t elem_size, unsigned flags);

/** ferry_copy_matrix() with the element size taken from the pointers.
 *
 * It does not compile unless both point to the same type, and that is not void.
 */
#define ferry_copy_matrix_typed(queue, dst, dst_ld, src, src_ld, rows, cols, flags)                \
    ferry_copy_matrix(queue, dst, dst_ld, src, src_ld, rows, cols,                                 \
                      FERRY_DETAIL_COMMON_SIZE(dst, src), flags)

/** Enqueues a copy of the transpose of @p src, which is @p rows x @p cols, to @p dst.
 *
 * Both are column-major, so `dst[c + r * dst_ld]` becomes `src[r + c * src_ld]`. Padding is never
 * written. Fails with FERRY_ERR_ARGUMENT if @p src_ld is below @p rows or @p dst_ld below @p cols.
 * Matrices that share an element fail with FERRY_ERR_OVERLAP, unless no element would move.
 */
FERRY_DETAIL_API ferry_status ferry_copy_transposed(ferry_queue *queue, void *dst, size_t dst_ld,
                                                    const void *src, size_t src_ld, size_t rows,
                                                    size_t cols, size_t elem_size);

FERRY_DETAIL_API ferry_status ferry_detail_copy_n(ferry_queue *queue, void *dst, const void *src,
                                                  size_t count, size_t elem_size);

#ifdef __cplusplus
extern "C++" {
template <class Type>
ferry_status ferry_detail_fill_n(ferry_queue *queue, Type *dst, std::remove_cv_t<Type> value,
                                 size_t count) {
    static_assert(std::is_trivially_copyable_v<Type>, "elements must be trivially copyable");
    return ferry_fill(queue, dst, &value, count, sizeof value);
}
}
#endif

/* Subtraction needs compatible pointers, and an array needs a complete element type. */
#ifdef __cplusplus
#define FERRY_DETAIL_COMMON_SIZE(a, b) (sizeof *(a) + 0 * sizeof((a) - (b)))
#else
#define FERRY_DETAIL_COMMON_SIZE(a, b) (sizeof(__typeof__(*(a))[1]) + 0 * sizeof((a) - (b)))
#endif

#endif
