/** @file
 * Finding and counting the elements that compare in some way with a value. ferry/algo/find.h is the
 * template for other types and tests.
 *
 * The type-generic macros take any standard integer type, float or double. An integer type must
 * hold the value exactly. Floats are compared with it as doubles, so no float equals 0.1, and a NaN
 * passes only FERRY_IS_UNEQUAL.
 *
 * No call blocks. The input is memory of the queue's device, or pinned. The result is a size_t in
 * device memory or at any host address, and is written in queue order. The calls fail like
 * ferry_reduce().
 */
#ifndef FERRY_FIND_H
#define FERRY_FIND_H

#include <ferry/queue.h>
#include <ferry/scalar.h>

/** What an element must be, beside the value. Later versions may add values. */
typedef enum ferry_comparison {
    FERRY_IS_LESS = 1,
    FERRY_IS_EQUAL,
    FERRY_IS_AT_MOST,
    FERRY_IS_GREATER,
    FERRY_IS_UNEQUAL,
    FERRY_IS_AT_LEAST
} ferry_comparison;

/** Options of the `_ex` forms. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_find_options {
    /** If not NULL, the input has only `*count` of its `n` elements. It is device or pinned memory,
     * and is read in queue order. One above `n` fails the queue with FERRY_ERR_BOUNDS. */
    const size_t *count;
} ferry_find_options;

/** Sets `*out` to the position of the first such element, or to the length if there is none.
 *
 * It stops reading soon after that element.
 */
#define ferry_find_first(queue, out, in, n, comparison, value)                                     \
    ferry_find_first_ex(queue, out, in, n, comparison, value, ferry_detail_find_defaults())

/** Sets `*out` to the number of such elements. */
#define ferry_count_if(queue, out, in, n, comparison, value)                                       \
    ferry_count_if_ex(queue, out, in, n, comparison, value, ferry_detail_find_defaults())

/** ferry_find_first() with a ferry_find_options as its last argument. */
#define ferry_find_first_ex(...) FERRY_DETAIL_FIND(false, __VA_ARGS__)

/** ferry_count_if() with a ferry_find_options as its last argument. */
#define ferry_count_if_ex(...) FERRY_DETAIL_FIND(true, __VA_ARGS__)

#define FERRY_DETAIL_FIND(counts, queue, out, in, n, comparison, value, ...)                       \
    ferry_detail_find(counts, queue, out, in, FERRY_DETAIL_BY_TYPE(ferry_detail_type_, *(in)), n,  \
                      comparison, FERRY_SCALAR(value), __VA_ARGS__)

FERRY_DETAIL_API ferry_status ferry_detail_find(bool counts, ferry_queue *queue, size_t *out,
                                                const void *in, ferry_detail_type type, size_t n,
                                                ferry_comparison comparison, ferry_scalar value,
                                                ferry_find_options options);

FERRY_DETAIL_GENERATED ferry_find_options ferry_detail_find_defaults(void) {
    ferry_find_options defaults = {NULL};
    return defaults;
}

#endif
