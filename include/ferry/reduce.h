/** @file
 * Reductions of arrays of built-in types. ferry/algo/reduce.h is the template for other types,
 * operators and inputs.
 *
 * Each type-generic macro takes any standard integer type, float or double. Each has a function for
 * every suffix i8, i16, i32, i64, u8, u16, u32, u64, f32 and f64, such as ferry_reduce_f64() and
 * ferry_reduce_f64_ex(), whose output has the type of its input.
 *
 * No call blocks. The input is memory of the queue's device, or pinned. A result may go to device
 * memory or to any host address, and is written in queue order. The same input on the same device
 * gives the same bits on every run.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer, a bad operator or an
 * input that the device cannot reach; with FERRY_ERR_BOUNDS for a range that leaves its allocation;
 * and with FERRY_ERR_OVERLAP for a result inside the input, other than at its start.
 */
#ifndef FERRY_REDUCE_H
#define FERRY_REDUCE_H

#include <ferry/queue.h>
#include <ferry/scalar.h>

/** Options of ferry_reduce_ex(). All zeros means the defaults. Later versions may add members. */
typedef struct ferry_reduce_options {
    ferry_scalar initial; /**< taken as a further first element: `.initial = FERRY_SCALAR(10)` */
    /** If not NULL, only `*count` elements are combined. It is device or pinned memory, and is
     * read in queue order. One above `n` fails the queue with FERRY_ERR_BOUNDS. */
    const size_t *count;
} ferry_reduce_options;

/** Combines the @p n elements of @p in with @p op, into `*out`. With none it gives the identity.
 *
 * The type of `*out` is the accumulator's. It is that of the input, or a wider one: double for
 * float, or a wider integer type of the same signedness. A sum or product of unsigned integers may
 * also go to a wider signed type.
 */
#define ferry_reduce(queue, out, in, n, op)                                                        \
    FERRY_DETAIL_BY_TYPE(ferry_detail_reduce_, *(in))                                              \
    (queue, out, FERRY_DETAIL_OUTPUT_TYPE(out), in, n, op, ferry_detail_reduce_defaults())

/** ferry_reduce() with a ferry_reduce_options as its last argument. */
#define ferry_reduce_ex(queue, out, in, n, op, ...)                                                \
    FERRY_DETAIL_BY_TYPE(ferry_detail_reduce_, *(in))                                              \
    (queue, out, FERRY_DETAIL_OUTPUT_TYPE(out), in, n, op, __VA_ARGS__)

/** Finds the first of the least elements of @p in, or the first NaN.
 *
 * Its position goes to the size_t at @p index, and the element to `*value` unless @p value is NULL.
 * With no elements the position is 0 and the value is the identity of FERRY_MIN.
 */
#define ferry_argmin(queue, index, value, in, n)                                                   \
    FERRY_DETAIL_BY_TYPE(ferry_detail_find_extreme_, *(in))                                        \
    (queue, index, FERRY_DETAIL_LIKE(value, in), in, n, FERRY_MIN)

/** Like ferry_argmin(), for the first of the greatest elements. */
#define ferry_argmax(queue, index, value, in, n)                                                   \
    FERRY_DETAIL_BY_TYPE(ferry_detail_find_extreme_, *(in))                                        \
    (queue, index, FERRY_DETAIL_LIKE(value, in), in, n, FERRY_MAX)

#define FERRY_DETAIL_DECLARE_REDUCE(suffix, type)                                                  \
    FERRY_DETAIL_API ferry_status ferry_reduce_##suffix(ferry_queue *queue, type *out,             \
                                                        const type *in, size_t n, ferry_op op);    \
    FERRY_DETAIL_API ferry_status ferry_reduce_##suffix##_ex(                                      \
        ferry_queue *queue, type *out, const type *in, size_t n, ferry_op op,                      \
        ferry_reduce_options options);                                                             \
    FERRY_DETAIL_API ferry_status ferry_argmin_##suffix(ferry_queue *queue, size_t *index,         \
                                                        type *value, const type *in, size_t n);    \
    FERRY_DETAIL_API ferry_status ferry_argmax_##suffix(ferry_queue *queue, size_t *index,         \
                                                        type *value, const type *in, size_t n);    \
    FERRY_DETAIL_API ferry_status ferry_detail_reduce_##suffix(                                    \
        ferry_queue *queue, void *out, ferry_detail_type out_type, const void *in, size_t n,       \
        ferry_op op, ferry_reduce_options options);                                                \
    FERRY_DETAIL_API ferry_status ferry_detail_find_extreme_##suffix(                              \
        ferry_queue *queue, size_t *index, void *value, const void *in, size_t n, ferry_op op);

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_REDUCE)

FERRY_DETAIL_API ferry_reduce_options ferry_detail_reduce_defaults(void);

#endif
