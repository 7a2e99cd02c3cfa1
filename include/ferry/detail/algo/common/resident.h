/* A group kernel with so few registers that `resident` of its items fit a compute unit. */
#ifndef FERRY_DETAIL_ALGO_COMMON_RESIDENT_H
#define FERRY_DETAIL_ALGO_COMMON_RESIDENT_H

#include <ferry/detail/algo/common/support.h>

/* The figure that was `tuned` on small elements in arrays leaves others too few registers. */
#define FERRY_DETAIL_RESIDENT_FOR(bytes, is_plain, threads, tuned)                                 \
    ((bytes) <= 8 && (is_plain) ? (tuned) : (bytes) <= 16 ? 1024 : (threads))

#define FERRY_DETAIL_RESIDENT_BOUND(resident)                                                      \
    ((resident) < FERRY_DETAIL_MOST_RESIDENT ? (resident) : FERRY_DETAIL_MOST_RESIDENT)

#define FERRY_DETAIL_RESIDENT_KERNEL(threads, resident, name, type)                                \
    FERRY_DETAIL_DEFINE_KERNEL(sized, bounded, threads, FERRY_DETAIL_RESIDENT_BOUND(resident),     \
                               name, name, type)

/* The same for `min_groups` groups, as far as 1,024 items in all. */
#define FERRY_DETAIL_BOUNDED_KERNEL(threads, min_groups, name, type)                               \
    FERRY_DETAIL_RESIDENT_KERNEL(threads, FERRY_DETAIL_THREADS_BOUND(threads, min_groups), name,   \
                                 type)

#endif
