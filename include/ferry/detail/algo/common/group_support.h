/* What the bodies of all operations on a warp or a group share. */
#ifndef FERRY_DETAIL_ALGO_COMMON_GROUP_SUPPORT_H
#define FERRY_DETAIL_ALGO_COMMON_GROUP_SUPPORT_H

#include <ferry/detail/algo/common/support.h>

typedef enum ferry_detail_collective {
    ferry_detail_form_reduce,
    ferry_detail_form_reduce_to_first,
    ferry_detail_form_scan_inclusive,
    ferry_detail_form_scan_exclusive
} ferry_detail_collective;

/* The narrowest warp of any device. */
enum { ferry_detail_segment_width = ferry_detail_max_group_size / ferry_detail_max_warps };

/* How many totals of `size` bytes a lane holds in registers. It does not change a result. */
#define FERRY_DETAIL_TOTALS_FOR(size) ((size) <= 8 ? 8 : (size) <= 16 ? 4 : 1)

/* The type of a sort's keys. */
#define FERRY_DETAIL_KEY FERRY_DETAIL_MY(key)

/* Where a position lies in shared memory. The gaps keep the items' shares in different banks. */
#define FERRY_DETAIL_SPREAD(position) ((position) + (position) / 32)

/* For the body of an operation of a whole group. A CPU gains nothing from a copy at each call, and
 * without optimisation each copy would cost kilobytes of a fiber's stack. */
#if FERRY_DETAIL_ON_GPU
#define FERRY_DETAIL_COLLECTIVE FERRY_DETAIL_INLINE
#else
#define FERRY_DETAIL_COLLECTIVE FERRY_DETAIL_GENERATED
#endif

/* The item, inside the operation that a CPU is to report as `caller`. */
FERRY_DETAIL_INLINE ferry_item ferry_detail_called_from(ferry_item it, const char *caller) {
    it.detail.caller = caller;
    return it;
}

/* The item, inside the instance's public function that has this suffix. */
#define FERRY_DETAIL_INSIDE(it, suffix)                                                            \
    ferry_detail_called_from(ferry_detail_in_group_kernel(it),                                     \
                             FERRY_DETAIL_STRING(FERRY_NAME) #suffix "()")

#endif
