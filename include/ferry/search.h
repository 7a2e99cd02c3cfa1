/** @file
 * Binary searches for many values at once, in an array of a built-in type. ferry/algo/search.h is
 * the template for other types and orders.
 *
 * `sorted` must ascend in the order that sorts give: -0 equals +0, and NaNs are equal and come
 * last. If it does not, a position is still at most `sorted_count`, but means nothing.
 *
 * Each type-generic macro takes any standard integer type, float or double. Each has a function for
 * every suffix from i8 to f64, such as ferry_lower_bound_f64() and ferry_lower_bound_f64_ex().
 *
 * No call blocks. Arrays are memory of the queue's device, or pinned. `positions` may be `values`
 * itself, if those have the size of a size_t.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer or an array that the
 * device cannot reach; with FERRY_ERR_BOUNDS for a range that leaves its allocation; and with
 * FERRY_ERR_OVERLAP if `positions` overlaps another argument in any other way. A count on the
 * device that is more than its argument fails the queue with FERRY_ERR_BOUNDS.
 */
#ifndef FERRY_SEARCH_H
#define FERRY_SEARCH_H

#include <ferry/detail/element_checks.h>
#include <ferry/queue.h>

/** Options of the `_ex` forms. All zeros means the defaults. Later versions may add members.
 *
 * A count is device or pinned memory, and is read in queue order.
 */
typedef struct ferry_search_options {
    const size_t *count;        /**< if not NULL, only `*count` values are searched for */
    const size_t *sorted_count; /**< if not NULL, only this many elements are searched */
} ferry_search_options;

/** For each of the @p n @p values, writes how many elements of @p sorted are less than it. */
#define ferry_lower_bound(queue, positions, sorted, values, sorted_count, n)                       \
    ferry_lower_bound_ex(queue, positions, sorted, values, sorted_count, n,                        \
                         ferry_detail_search_defaults())

/** For each of the @p n @p values, writes how many elements of @p sorted are not greater. */
#define ferry_upper_bound(queue, positions, sorted, values, sorted_count, n)                       \
    ferry_upper_bound_ex(queue, positions, sorted, values, sorted_count, n,                        \
                         ferry_detail_search_defaults())

/** ferry_lower_bound() with a ferry_search_options as its last argument. */
#define ferry_lower_bound_ex(...) FERRY_DETAIL_SEARCH(false, __VA_ARGS__)

/** ferry_upper_bound() with a ferry_search_options as its last argument. */
#define ferry_upper_bound_ex(...) FERRY_DETAIL_SEARCH(true, __VA_ARGS__)

#define FERRY_DETAIL_SEARCH(upper, queue, positions, sorted, values, ...)                          \
    FERRY_DETAIL_BY_TYPE(ferry_detail_search_, *(sorted))                                          \
    (upper, queue, positions, sorted, FERRY_DETAIL_SAME_ELEMENTS(values, sorted), __VA_ARGS__)

#define FERRY_DETAIL_SEARCH_PARAMETERS(type)                                                       \
    ferry_queue *queue, size_t *positions, const type *sorted, const type *values,                 \
        size_t sorted_count, size_t n

#define FERRY_DETAIL_DECLARE_BOUND(name, type)                                                     \
    FERRY_DETAIL_API ferry_status name(FERRY_DETAIL_SEARCH_PARAMETERS(type));                      \
    FERRY_DETAIL_API ferry_status name##_ex(FERRY_DETAIL_SEARCH_PARAMETERS(type),                  \
                                            ferry_search_options options);

#define FERRY_DETAIL_DECLARE_SEARCH(suffix, type)                                                  \
    FERRY_DETAIL_DECLARE_BOUND(ferry_lower_bound_##suffix, type)                                   \
    FERRY_DETAIL_DECLARE_BOUND(ferry_upper_bound_##suffix, type)                                   \
    FERRY_DETAIL_API ferry_status ferry_detail_search_##suffix(                                    \
        bool upper, FERRY_DETAIL_SEARCH_PARAMETERS(void), ferry_search_options options);

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_SEARCH)

FERRY_DETAIL_GENERATED ferry_search_options ferry_detail_search_defaults(void) {
    ferry_search_options defaults = {NULL, NULL};
    return defaults;
}

#endif
