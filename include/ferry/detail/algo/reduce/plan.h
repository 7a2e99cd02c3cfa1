/* How a reduction is cut into parts. That decides the order of combining, so it depends only on the
 * instance, the device and the number of elements. A kernel plans again if it reads that number. */
#ifndef FERRY_DETAIL_ALGO_REDUCE_PLAN_H
#define FERRY_DETAIL_ALGO_REDUCE_PLAN_H

#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/algo/common/support.h>

typedef struct ferry_detail_reduce_plan {
    size_t n;
    /* On cores, and on groups in order: the elements of a part. On groups in any order: those that
     * are taken as whole tiles. */
    size_t span;
    uint32_t parts, most_parts;
} ferry_detail_reduce_plan;

/* The outputs, as a call describes them. The second has no name if there is none. */
typedef struct ferry_detail_reduce_outputs {
    const char *call;
    ferry_detail_array out[ferry_detail_max_results];
    const void *if_empty[ferry_detail_max_results];
    const size_t *count;
} ferry_detail_reduce_outputs;

/* In each of these, `n` is at least 1. */
FERRY_DETAIL_INLINE ferry_detail_reduce_plan ferry_detail_plan_in_order(size_t n,
                                                                        uint32_t most_parts,
                                                                        size_t wanted_parts,
                                                                        size_t unit) {
    size_t span = ferry_detail_divide_up(ferry_detail_divide_up(n, unit),
                                         ferry_detail_min_size(wanted_parts, most_parts)) *
                  unit;
    ferry_detail_reduce_plan plan = {n, span, (uint32_t)ferry_detail_divide_up(n, span),
                                     most_parts};
    return plan;
}

FERRY_DETAIL_INLINE ferry_detail_reduce_plan ferry_detail_plan_for_cores(size_t n,
                                                                         uint32_t most_parts,
                                                                         bool is_array) {
    size_t parts = ferry_detail_divide_up(n, FERRY_DETAIL_REDUCE_PART_ELEMENTS);
    size_t least = is_array ? 1 : FERRY_DETAIL_REDUCE_MIN_FUNCTION_PARTS;
    return ferry_detail_plan_in_order(n, most_parts, parts > least ? parts : least, 1);
}

/* An array gains from whole tiles. A function may be costly, and gains from an even spread. */
FERRY_DETAIL_INLINE ferry_detail_reduce_plan ferry_detail_plan_in_any_order(
    size_t n, uint32_t most_parts, bool is_array, size_t threads, size_t tile) {
    size_t parts =
        ferry_detail_min_size(most_parts, ferry_detail_divide_up(n, is_array ? tile : threads));
    __builtin_assume(parts > 0);
    size_t round = is_array ? tile : tile * parts;
    ferry_detail_reduce_plan plan = {n, n / round * round, (uint32_t)parts, most_parts};
    return plan;
}

#endif
