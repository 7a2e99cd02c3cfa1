/** @file
 * Running totals of arrays of built-in types. ferry/algo/scan.h is the template for other types,
 * operators and inputs.
 *
 * Each type-generic macro takes any standard integer type, float or double. The type of `*out` is
 * the accumulator's, and may be wider than the input's, as in ferry_reduce(). Each macro has a
 * function for every suffix i8, i16, i32, i64, u8, u16, u32, u64, f32 and f64, such as
 * ferry_scan_inclusive_f64() and ferry_scan_inclusive_f64_ex(), whose arrays have that one type.
 *
 * No call blocks. The arrays are memory of the queue's device, or pinned. `out` may be `in` if
 * their elements have the same size. The same input on the same device gives the same bits on every
 * run.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer, a bad operator, an
 * accumulator or initial value that does not fit, or an array that the device cannot reach; with
 * FERRY_ERR_BOUNDS for a range that leaves its allocation; with FERRY_ERR_OVERLAP for any other
 * overlap of an output; and with FERRY_ERR_NO_MEMORY. A count on the device that is more than `n`
 * fails the queue with FERRY_ERR_BOUNDS.
 */
#ifndef FERRY_SCAN_H
#define FERRY_SCAN_H

#include <ferry/detail/algo/scan/form.h>
#include <ferry/queue.h>
#include <ferry/scalar.h>

/** Options of the `_ex` forms. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_scan_options {
    ferry_scalar initial; /**< precedes the first element: `.initial = FERRY_SCALAR(10)` */
    /** If not NULL, only `*count` of the `n` elements are read and written. It is device or
     * pinned memory, and is read in queue order. */
    const size_t *count;
} ferry_scan_options;

/** Sets `out[i]` to the combination of `in[0]` to `in[i]` by @p op, for each i below @p n. */
#define ferry_scan_inclusive(queue, out, in, n, op)                                                \
    ferry_scan_inclusive_ex(queue, out, in, n, op, ferry_detail_scan_defaults())

/** Like ferry_scan_inclusive(), but `out[i]` leaves out `in[i]`. `out[0]` is the initial value, or
 * the identity of @p op. */
#define ferry_scan_exclusive(queue, out, in, n, op)                                                \
    ferry_scan_exclusive_ex(queue, out, in, n, op, ferry_detail_scan_defaults())

/** ferry_scan_inclusive() with a ferry_scan_options as its last argument. */
#define ferry_scan_inclusive_ex(queue, out, in, n, op, ...)                                        \
    FERRY_DETAIL_SCAN(ferry_detail_write_inclusive, queue, out, in, n, op, __VA_ARGS__)

/** ferry_scan_exclusive() with a ferry_scan_options as its last argument. */
#define ferry_scan_exclusive_ex(queue, out, in, n, op, ...)                                        \
    FERRY_DETAIL_SCAN(ferry_detail_write_exclusive, queue, out, in, n, op, __VA_ARGS__)

#define FERRY_DETAIL_SCAN(form, queue, out, in, ...)                                               \
    FERRY_DETAIL_BY_TYPE(ferry_detail_scan_into_, *(out))                                          \
    (form, queue, FERRY_DETAIL_TYPED_OUT(out), FERRY_DETAIL_TYPED_IN(in), __VA_ARGS__)

typedef ferry_status ferry_detail_scan_function(ferry_detail_scan_form form, ferry_queue *queue,
                                                void *out, ferry_detail_type out_type,
                                                const void *in, ferry_detail_type in_type, size_t n,
                                                ferry_op op, ferry_scan_options options);

#define FERRY_DETAIL_DECLARE_SCAN(name, type)                                                      \
    FERRY_DETAIL_API ferry_status name(ferry_queue *queue, type *out, const type *in, size_t n,    \
                                       ferry_op op);                                               \
    FERRY_DETAIL_API ferry_status name##_ex(ferry_queue *queue, type *out, const type *in,         \
                                            size_t n, ferry_op op, ferry_scan_options options);
#define FERRY_DETAIL_DECLARE_SCANS(suffix, type)                                                   \
    FERRY_DETAIL_DECLARE_SCAN(ferry_scan_inclusive_##suffix, type)                                 \
    FERRY_DETAIL_DECLARE_SCAN(ferry_scan_exclusive_##suffix, type)                                 \
    FERRY_DETAIL_API ferry_detail_scan_function ferry_detail_scan_into_##suffix;

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_SCANS)

FERRY_DETAIL_API ferry_scan_options ferry_detail_scan_defaults(void);

#endif
