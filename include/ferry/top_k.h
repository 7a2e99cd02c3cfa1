/** @file
 * The first few elements of a sort, or one in any place, without the sort.
 *
 * Each type-generic macro takes any standard integer type, float or double. The order is that of
 * ferry_sort(): of equal elements the one with the lower index comes first, -0 equals +0, and NaNs
 * come last in both directions.
 *
 * No call blocks, or changes its input unless that is an output too. Arrays are memory of the
 * queue's device, or pinned.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer or an array that the
 * device cannot reach; with FERRY_ERR_BOUNDS if the input has too few elements, or a range leaves
 * its allocation; with FERRY_ERR_OVERLAP if an output overlaps another argument, unless the values
 * start where the input does; and with FERRY_ERR_NO_MEMORY.
 */
#ifndef FERRY_TOP_K_H
#define FERRY_TOP_K_H

#include <ferry/detail/element_checks.h>
#include <ferry/queue.h>

/** Options of ferry_top_k_ex(). All zeros means the defaults. Later versions may add members. */
typedef struct ferry_top_k_options {
    bool smallest; /**< takes the smallest elements, with the smallest first */
} ferry_top_k_options;

/** Writes the @p k largest of the @p n elements of @p in to @p values, with the largest first.
 *
 * Their positions go to the size_t array @p indices, unless that is NULL.
 */
#define ferry_top_k(queue, values, indices, in, n, k)                                              \
    ferry_top_k_ex(queue, values, indices, in, n, k, ferry_detail_top_k_defaults())

/** ferry_top_k() with a ferry_top_k_options as its last argument. */
#define ferry_top_k_ex(queue, values, indices, in, n, k, ...)                                      \
    FERRY_DETAIL_BY_TYPE(ferry_detail_top_k_, *(in))                                               \
    (queue, FERRY_DETAIL_SAME_ELEMENTS(values, in), indices, in, n, k, __VA_ARGS__)

/** Sets `*value` to the element that ferry_sort() would put at @p position, so 0 is the least.
 *
 * Its position in @p in goes to the size_t at @p index, unless that is NULL. Both may be in device
 * memory or at any host address, and are written in queue order.
 */
#define ferry_nth_element(queue, value, index, in, n, position)                                    \
    FERRY_DETAIL_BY_TYPE(ferry_detail_nth_element_, *(in))                                         \
    (queue, FERRY_DETAIL_SAME_ELEMENTS(value, in), index, in, n, position)

#define FERRY_DETAIL_DECLARE_TOP_K(suffix, type)                                                   \
    FERRY_DETAIL_API ferry_status ferry_detail_top_k_##suffix(                                     \
        ferry_queue *queue, void *values, size_t *indices, const void *in, size_t n, size_t k,     \
        ferry_top_k_options options);                                                              \
    FERRY_DETAIL_API ferry_status ferry_detail_nth_element_##suffix(                               \
        ferry_queue *queue, void *value, size_t *index, const void *in, size_t n,                  \
        size_t position);

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_TOP_K)

FERRY_DETAIL_GENERATED ferry_top_k_options ferry_detail_top_k_defaults(void) {
    ferry_top_k_options defaults = {false};
    return defaults;
}

#endif
