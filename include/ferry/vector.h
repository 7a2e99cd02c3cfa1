/** @file
 * Dot products, norms and linear combinations of vectors.
 *
 * Each type-generic macro takes real or complex floats or doubles, std::complex included. Each has
 * a function for the suffixes f32, f64, cf32 and cf64, such as ferry_axpy_f64(), whose coefficients
 * are of type ferry_coefficient. ferry/coefficient.h says what a coefficient may be.
 *
 * No call blocks. Vectors are memory of the queue's device, or pinned. A result may go to device
 * memory or to any host address, and is written in queue order. The same input on the same device
 * gives the same bits on every run.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer, a result or a
 * coefficient of the wrong type, or memory that the device cannot reach; with FERRY_ERR_BOUNDS for
 * a range that leaves its allocation; and with FERRY_ERR_OVERLAP if an output overlaps an input in
 * part, or holds a coefficient.
 */
#ifndef FERRY_VECTOR_H
#define FERRY_VECTOR_H

#include <ferry/coefficient.h>
#include <ferry/queue.h>

/** Sets `*out` to the sum of `conj(x[i]) * y[i]`.
 *
 * The sum is taken in the type of `*out`, which is that of the vectors, or the same in double
 * precision.
 */
#define ferry_dot(queue, out, x, y, n) FERRY_DETAIL_DOT(true, queue, out, x, y, n)

/** Like ferry_dot(), for the sum of `x[i] * y[i]`. It has no functions with a suffix. */
#define ferry_dot_unconjugated(queue, out, x, y, n) FERRY_DETAIL_DOT(false, queue, out, x, y, n)

/** Sets `*out`, which is a float or a double, to the Euclidean norm of @p x.
 *
 * It overflows or underflows only if the result itself does.
 */
#define ferry_norm(queue, out, x, n)                                                               \
    FERRY_DETAIL_BY_NUMBER(ferry_detail_norm_, *(x))(queue, out, FERRY_DETAIL_NUMBER_AT(out), x, n)

/** Adds `a * x` to @p y. */
#define ferry_axpy(queue, y, a, x, n) FERRY_DETAIL_AXPBY("ferry_axpy", queue, y, a, x, 1, n)

/** Sets @p y to `a * x + b * y`. If @p b is 0, what @p y held does not matter, even a NaN. */
#define ferry_axpby(queue, y, a, x, b, n) FERRY_DETAIL_AXPBY("ferry_axpby", queue, y, a, x, b, n)

/** Multiplies @p x by @p a. */
#define ferry_scale(queue, x, a, n)                                                                \
    FERRY_DETAIL_BY_NUMBER(ferry_detail_scale_, *(x))(queue, x, FERRY_COEFFICIENT(a), n)

#define FERRY_DETAIL_DOT(conjugates, queue, out, x, y, n)                                          \
    FERRY_DETAIL_BY_NUMBER(ferry_detail_dot_, *(x))                                                \
    (queue, out, FERRY_DETAIL_NUMBER_AT(out), x, FERRY_DETAIL_SAME_ELEMENTS(y, x), n, conjugates)

#define FERRY_DETAIL_AXPBY(call, queue, y, a, x, b, n)                                             \
    FERRY_DETAIL_BY_NUMBER(ferry_detail_axpby_, *(x))                                              \
    (call, queue, FERRY_DETAIL_SAME_ELEMENTS(y, x), FERRY_COEFFICIENT(a), x, FERRY_COEFFICIENT(b), \
     n)

#define FERRY_DETAIL_DECLARE_VECTORS(suffix, type, real)                                           \
    FERRY_DETAIL_API ferry_status ferry_dot_##suffix(ferry_queue *queue, type *out, const type *x, \
                                                     const type *y, size_t n);                     \
    FERRY_DETAIL_API ferry_status ferry_norm_##suffix(ferry_queue *queue, real *out,               \
                                                      const type *x, size_t n);                    \
    FERRY_DETAIL_API ferry_status ferry_axpy_##suffix(                                             \
        ferry_queue *queue, type *y, ferry_coefficient a, const type *x, size_t n);                \
    FERRY_DETAIL_API ferry_status ferry_axpby_##suffix(ferry_queue *queue, type *y,                \
                                                       ferry_coefficient a, const type *x,         \
                                                       ferry_coefficient b, size_t n);             \
    FERRY_DETAIL_API ferry_status ferry_scale_##suffix(ferry_queue *queue, type *x,                \
                                                       ferry_coefficient a, size_t n);             \
    FERRY_DETAIL_API ferry_status ferry_detail_dot_##suffix(                                       \
        ferry_queue *queue, void *out, ferry_detail_number out_type, const void *x, const void *y, \
        size_t n, bool conjugates);                                                                \
    FERRY_DETAIL_API ferry_status ferry_detail_norm_##suffix(                                      \
        ferry_queue *queue, void *out, ferry_detail_number out_type, const void *x, size_t n);     \
    FERRY_DETAIL_API ferry_status ferry_detail_axpby_##suffix(                                     \
        const char *call, ferry_queue *queue, void *y, ferry_coefficient a, const void *x,         \
        ferry_coefficient b, size_t n);                                                            \
    FERRY_DETAIL_API ferry_status ferry_detail_scale_##suffix(ferry_queue *queue, void *x,         \
                                                              ferry_coefficient a, size_t n);

FERRY_DETAIL_EACH_NUMBER(FERRY_DETAIL_DECLARE_VECTORS)

#endif
