/** @file
 * Kernels whose items work together in groups, through barriers and shared memory.
 *
 * Every item of a group must reach the same barriers. On a CPU device or the host, a barrier that
 * only part of a group reaches fails the next wait with FERRY_ERR_DEVICE. On a GPU it is undefined.
 */
#ifndef FERRY_GROUP_H
#define FERRY_GROUP_H

#include <ferry/kernel.h>

/** Like FERRY_KERNEL(), for a kernel that uses barriers, shared memory or warp operations.
 *
 * Launching also fails with FERRY_ERR_LIMIT for a group that the kernel's registers do not allow.
 */
#define FERRY_GROUP_KERNEL(...) FERRY_DETAIL_KERNEL(cooperative, bare, 0, 0, __VA_ARGS__)

/** FERRY_GROUP_KERNEL() with launch bounds, which are constants.
 *
 * The kernel is compiled for groups of up to @p max_group_size items, and with few enough registers
 * that @p min_groups of them fit one compute unit, as far as 1,024 items in all. Launching a larger
 * group fails with FERRY_ERR_LIMIT on every device. Registers are not limited for a kernel with
 * more than 360 bytes of arguments.
 */
#define FERRY_GROUP_KERNEL_BOUNDED(max_group_size, min_groups, ...)                                \
    FERRY_DETAIL_ASSERT((max_group_size) >= 1 && (max_group_size) <= 1024 && (min_groups) >= 1,    \
                        "launch bounds are 1 to 1024 items, and at least one group");              \
    FERRY_DETAIL_KERNEL(cooperative, bounded, max_group_size,                                      \
                        FERRY_DETAIL_THREADS_BOUND(max_group_size, min_groups), __VA_ARGS__)

/** FERRY_GROUP_KERNEL() for a 1-D range of whole groups of @p group_size items, which is a
 * constant.
 *
 * Its ids and collectives take fewer instructions, which shows in a very short kernel. Launching
 * any other range fails with FERRY_ERR_ARGUMENT; a group size of 0 in the range stands for this
 * one.
 */
#define FERRY_GROUP_KERNEL_SIZED(group_size, ...)                                                  \
    FERRY_DETAIL_ASSERT((group_size) >= 1 && (group_size) <= 1024, "a group has 1 to 1024 items"); \
    FERRY_DETAIL_KERNEL(sized, bare, group_size, 0, __VA_ARGS__)

/** Declares a variable, inside a function, that the items of a group share. It starts undefined.
 *
 * On a GPU it has an address space of its own, so its address needs a cast to be passed on:
 * `FERRY_SHARED float tile[256]; helper((float *)tile);`
 */
#define FERRY_SHARED FERRY_DETAIL_SHARED

/** The item's place in its group, counting along dimension 0 first. */
FERRY_DETAIL_INLINE unsigned ferry_local_rank(ferry_item it) {
    return it.detail.rank;
}

/** The number of items in this group. */
FERRY_DETAIL_INLINE unsigned ferry_local_volume(ferry_item it) {
    return it.detail.group_size;
}

/** The group's ferry_range::shared_bytes of shared memory, aligned to 16. It starts undefined. */
#define ferry_dynamic_shared(it) ferry_detail_dynamic_shared(ferry_detail_in_group_kernel(it))

/** Waits for every item of the group. What each wrote before it, all see after it. */
#define ferry_barrier(it) ferry_detail_barrier(FERRY_DETAIL_SYNC_POINT(it))

/** A barrier that returns, as unsigned, for how many items @p condition holds. */
#define ferry_barrier_count(it, condition)                                                         \
    ferry_detail_barrier_count(FERRY_DETAIL_SYNC_POINT(it), condition)

/** A barrier that returns whether @p condition holds for any item. */
#define ferry_barrier_any(it, condition) (ferry_barrier_count(it, condition) != 0)

/** A barrier that returns whether @p condition holds for every item. */
#define ferry_barrier_all(it, condition) (ferry_barrier_count(it, !(condition)) == 0)

#define FERRY_DETAIL_SYNC_POINT(it)                                                                \
    ferry_detail_in_group_kernel(it), __FILE__ ":" FERRY_DETAIL_STRING(__LINE__)

/* It has no definition: the optimiser either removes the call or reports it. */
FERRY_DETAIL_API __attribute__((error("this operation needs a FERRY_GROUP_KERNEL"))) void
ferry_detail_needs_group_kernel(void);

FERRY_DETAIL_INLINE ferry_item ferry_detail_in_group_kernel(ferry_item it) {
#ifdef __OPTIMIZE__
    if (__builtin_constant_p(it.detail.cooperative) && !it.detail.cooperative) {
        ferry_detail_needs_group_kernel();
    }
#endif
    return it;
}

#endif
