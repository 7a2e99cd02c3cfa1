/** @file
 * Differences of neighbours in an array of a built-in type, which undo an inclusive sum scan.
 * ferry/algo/adjacent.h is the template for other types and operators.
 */
#ifndef FERRY_ADJACENT_H
#define FERRY_ADJACENT_H

#include <ferry/detail/element_checks.h>
#include <ferry/queue.h>

/** Options of the `_ex` forms. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_adjacent_options {
    /** If not NULL, only `*count` of the `n` elements are read and written. It is device or
     * pinned memory, and is read in queue order. */
    const size_t *count;
} ferry_adjacent_options;

/** Sets `out[0]` to `in[0]`, and `out[i]` to `in[i] - in[i - 1]` for every other `i` below @p n.
 *
 * The arrays have one type: any standard integer type but bool, float or double. Integers wrap
 * round. There are functions for every suffix from i8 to f64, such as
 * ferry_adjacent_difference_f64() and ferry_adjacent_difference_f64_ex().
 *
 * Does not block. Arrays are memory of the queue's device, or pinned, and `out == in` works. Fails
 * with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer or an array that the device cannot
 * reach; with FERRY_ERR_BOUNDS for a range that leaves its allocation; with FERRY_ERR_OVERLAP for
 * any other overlap of @p out with @p in or the count; and with FERRY_ERR_NO_MEMORY. A count on the
 * device that is more than `n` fails the queue with FERRY_ERR_BOUNDS.
 */
#define ferry_adjacent_difference(queue, out, in, n)                                               \
    ferry_adjacent_difference_ex(queue, out, in, n, ferry_detail_adjacent_defaults())

/** ferry_adjacent_difference() with a ferry_adjacent_options as its last argument. */
#define ferry_adjacent_difference_ex(queue, out, in, n, ...)                                       \
    (FERRY_DETAIL_REFUSE_BOOL(in),                                                                 \
     FERRY_DETAIL_BY_TYPE(ferry_detail_adjacent_,                                                  \
                          *(in))(queue, FERRY_DETAIL_SAME_ELEMENTS(out, in), in, n, __VA_ARGS__))

#define FERRY_DETAIL_DECLARE_ADJACENT(suffix, type)                                                \
    FERRY_DETAIL_API ferry_status ferry_adjacent_difference_##suffix(                              \
        ferry_queue *queue, type *out, const type *in, size_t n);                                  \
    FERRY_DETAIL_API ferry_status ferry_adjacent_difference_##suffix##_ex(                         \
        ferry_queue *queue, type *out, const type *in, size_t n, ferry_adjacent_options options);  \
    FERRY_DETAIL_API ferry_status ferry_detail_adjacent_##suffix(                                  \
        ferry_queue *queue, void *out, const void *in, size_t n, ferry_adjacent_options options);

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_ADJACENT)

FERRY_DETAIL_GENERATED ferry_adjacent_options ferry_detail_adjacent_defaults(void) {
    ferry_adjacent_options defaults = {NULL};
    return defaults;
}

#endif
