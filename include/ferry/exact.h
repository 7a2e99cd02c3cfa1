/** @file
 * Sums and dot products of floats and doubles, with one rounding at the very end.
 *
 * A result is the exact one, rounded to nearest with ties to even. So it has the same bits on every
 * device, with any number of threads, in any order of the input and in any floating-point mode.
 *
 * - Nothing overflows or underflows on the way, products included. Only the result can.
 * - A NaN, infinities of both signs, or an infinity times 0 give the quiet NaN with no sign and no
 *   payload. Otherwise an infinite term gives that infinity.
 * - An exact 0 is -0 if there are terms and all are -0, and else +0. A result that underflows to 0
 *   keeps its sign.
 *
 * Each type-generic macro has functions with the suffixes f32 and f64, such as
 * ferry_sum_exact_f64() and ferry_sum_exact_f64_ex(), whose output has the type of their input.
 *
 * No call blocks. Inputs are memory of the queue's device, or pinned. A result or an accumulator
 * may be in device memory or at any host address, and is used in queue order.
 *
 * Calls on a queue fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer, an output of the
 * wrong type or an input that the device cannot reach; with FERRY_ERR_BOUNDS for a range that
 * leaves its allocation; and with FERRY_ERR_OVERLAP for an output that overlaps the count or an
 * input, except for a rounded result at an input's start. A count on the device that is more than
 * `n` fails the queue with FERRY_ERR_BOUNDS.
 */
#ifndef FERRY_EXACT_H
#define FERRY_EXACT_H

#include <ferry/detail/element_checks.h>
#include <ferry/queue.h>

/** The indices of ferry_exact::seen. */
typedef enum ferry_exact_kind {
    FERRY_EXACT_PLUS,  /**< a finite term whose sign bit is clear, +0 included */
    FERRY_EXACT_MINUS, /**< a finite term whose sign bit is set, -0 included */
    FERRY_EXACT_PLUS_INFINITY,
    FERRY_EXACT_MINUS_INFINITY,
    FERRY_EXACT_NAN
} ferry_exact_kind;

enum {
    FERRY_EXACT_DIGITS = 136,
    FERRY_EXACT_UNITS_DIGIT = 68, /**< the digit whose weight is 1 */
    FERRY_EXACT_WORDS = 144       /**< the int64_t words of a ferry_exact */
};

/** An unrounded sum of up to 2^127 terms. All zeros is the empty sum. The layout will not change.
 *
 * The finite terms add up to the sum of `digits[i] * 2^(32 * (i - FERRY_EXACT_UNITS_DIGIT))`.
 *
 * Calls keep it in normal form, where every digit but the last lies in [0, 2^32) and `seen` holds
 * 0s and 1s. So the same terms give the same bytes, however they were grouped. Calls also accept
 * the word-by-word sum of up to 2^29 normal accumulators, which is what MPI_SUM makes.
 */
typedef struct ferry_exact {
    /** The sum of the finite terms, least significant digit first. */
    int64_t digits[FERRY_EXACT_DIGITS];
    /** Not 0 for each ferry_exact_kind of which there was a term. The rest is reserved, and 0. */
    int64_t seen[FERRY_EXACT_WORDS - FERRY_EXACT_DIGITS];
} ferry_exact;

/** Options of the `_ex` forms. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_exact_options {
    /** If not NULL, only `*count` of the `n` terms are added. It is device or pinned memory,
     * and is read in queue order. */
    const size_t *count;
} ferry_exact_options;

/** Writes the sum of the @p n elements of @p in to `*out`, which may be a double for floats. */
#define ferry_sum_exact(queue, out, in, n)                                                         \
    ferry_sum_exact_ex(queue, out, in, n, ferry_detail_exact_defaults())

/** ferry_sum_exact() with a ferry_exact_options as its last argument. */
#define ferry_sum_exact_ex(queue, out, in, n, ...)                                                 \
    FERRY_DETAIL_BY_REAL(ferry_detail_sum_exact_, *(in), )                                         \
    (queue, out, FERRY_DETAIL_OUTPUT_TYPE(out), in, n, __VA_ARGS__)

/** Like ferry_sum_exact(), for the products `x[i] * y[i]` of two arrays of one type. */
#define ferry_dot_exact(queue, out, x, y, n)                                                       \
    ferry_dot_exact_ex(queue, out, x, y, n, ferry_detail_exact_defaults())

/** ferry_dot_exact() with a ferry_exact_options as its last argument. */
#define ferry_dot_exact_ex(queue, out, x, y, n, ...)                                               \
    FERRY_DETAIL_BY_REAL(ferry_detail_dot_exact_, *(x), )                                          \
    (queue, out, FERRY_DETAIL_OUTPUT_TYPE(out), x, FERRY_DETAIL_SAME_ELEMENTS(y, x), n, __VA_ARGS__)

/** Adds the @p n elements of @p in to the ferry_exact at @p sum. */
#define ferry_exact_accumulate(queue, sum, in, n)                                                  \
    FERRY_DETAIL_BY_REAL(ferry_exact_accumulate_, *(in), )(queue, sum, in, n)

/** ferry_exact_accumulate() with a ferry_exact_options as its last argument. */
#define ferry_exact_accumulate_ex(queue, sum, in, n, ...)                                          \
    FERRY_DETAIL_BY_REAL(ferry_exact_accumulate_, *(in), _ex)(queue, sum, in, n, __VA_ARGS__)

/** Adds the @p n products `x[i] * y[i]` to the ferry_exact at @p sum. */
#define ferry_exact_accumulate_dot(queue, sum, x, y, n)                                            \
    FERRY_DETAIL_BY_REAL(ferry_exact_accumulate_dot_, *(x), )                                      \
    (queue, sum, x, FERRY_DETAIL_SAME_ELEMENTS(y, x), n)

/** ferry_exact_accumulate_dot() with a ferry_exact_options as its last argument. */
#define ferry_exact_accumulate_dot_ex(queue, sum, x, y, n, ...)                                    \
    FERRY_DETAIL_BY_REAL(ferry_exact_accumulate_dot_, *(x), _ex)                                   \
    (queue, sum, x, FERRY_DETAIL_SAME_ELEMENTS(y, x), n, __VA_ARGS__)

/* These act at once, on accumulators in host memory. They fail with FERRY_ERR_ARGUMENT for NULL. */

/** Adds @p value to @p sum. */
FERRY_DETAIL_API ferry_status ferry_exact_add(ferry_exact *sum, double value);
/** Adds the unrounded product of @p x and @p y to @p sum. */
FERRY_DETAIL_API ferry_status ferry_exact_add_product(ferry_exact *sum, double x, double y);
/** Adds all the terms of @p other, which may be @p sum itself, to @p sum. */
FERRY_DETAIL_API ferry_status ferry_exact_merge(ferry_exact *sum, const ferry_exact *other);
/** Rounds @p sum to a double. */
FERRY_DETAIL_API ferry_status ferry_exact_round_f64(double *out, const ferry_exact *sum);
/** Rounds @p sum straight to a float. Going through a double would round twice. */
FERRY_DETAIL_API ferry_status ferry_exact_round_f32(float *out, const ferry_exact *sum);

#ifdef __cplusplus
#define FERRY_DETAIL_BY_REAL(prefix, x, ending)                                                    \
    (ferry_detail_choice < FERRY_DETAIL_TAKEN_IF(x, FERRY_DETAIL_IS_REAL_TYPE(x)) ==               \
         ferry_detail_type_f64,                                                                    \
     prefix##f32##ending, prefix##f64##ending > ::value)
#else
#define FERRY_DETAIL_BY_REAL(prefix, value, ending)                                                \
    FERRY_DETAIL_CHECKED(value,                                                                    \
                         FERRY_DETAIL_SAME_TYPE(__typeof__(value), float) ||                       \
                             FERRY_DETAIL_SAME_TYPE(__typeof__(value), double),                    \
                         "a float or a double",                                                    \
                         (__extension__ _Generic((value),                                          \
                              float: prefix##f32##ending,                                          \
                              double: prefix##f64##ending)))
#endif

/* A function and its `_ex` form. */
#define FERRY_DETAIL_DECLARE_EXACT_PAIR(name, ...)                                                 \
    FERRY_DETAIL_API ferry_status name(ferry_queue *queue, __VA_ARGS__, size_t n);                 \
    FERRY_DETAIL_API ferry_status name##_ex(ferry_queue *queue, __VA_ARGS__, size_t n,             \
                                            ferry_exact_options options);

#define FERRY_DETAIL_DECLARE_EXACT(suffix, type)                                                   \
    FERRY_DETAIL_DECLARE_EXACT_PAIR(ferry_sum_exact_##suffix, type *out, const type *in)           \
    FERRY_DETAIL_DECLARE_EXACT_PAIR(ferry_dot_exact_##suffix, type *out, const type *x,            \
                                    const type *y)                                                 \
    FERRY_DETAIL_DECLARE_EXACT_PAIR(ferry_exact_accumulate_##suffix, ferry_exact *sum,             \
                                    const type *in)                                                \
    FERRY_DETAIL_DECLARE_EXACT_PAIR(ferry_exact_accumulate_dot_##suffix, ferry_exact *sum,         \
                                    const type *x, const type *y)                                  \
    FERRY_DETAIL_API ferry_status ferry_detail_sum_exact_##suffix(                                 \
        ferry_queue *queue, void *out, ferry_detail_type out_type, const type *in, size_t n,       \
        ferry_exact_options options);                                                              \
    FERRY_DETAIL_API ferry_status ferry_detail_dot_exact_##suffix(                                 \
        ferry_queue *queue, void *out, ferry_detail_type out_type, const type *x, const type *y,   \
        size_t n, ferry_exact_options options);

FERRY_DETAIL_DECLARE_EXACT(f32, float)
FERRY_DETAIL_DECLARE_EXACT(f64, double)

FERRY_DETAIL_API ferry_exact_options ferry_detail_exact_defaults(void);

#endif
