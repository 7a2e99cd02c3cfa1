/** @file
 * Atomic operations and fences, for any kernel.
 *
 * They work on device, pinned and shared memory that holds a 32- or 64-bit integer, a float or a
 * double; and, or and xor take integers only. They are atomic among the items of one device. Each
 * read-modify-write returns the value from before it, and orders no other access: for that, use a
 * fence, or a release store and an acquire load.
 *
 * Groups may start in any order, as in CUDA, so an item may spin only on a group that is known to
 * have started. To chain groups, let each take a number from a counter with ferry_atomic_add(), and
 * wait only for lower numbers. An item must not spin on its own group: on a CPU that never ends.
 */
#ifndef FERRY_ATOMIC_H
#define FERRY_ATOMIC_H

#include <ferry/detail/kernel/atomics.h>
#include <ferry/kernel.h>

/** Adds @p value. Integers wrap round. NVIDIA GPUs flush a subnormal float to zero here. */
#define ferry_atomic_add(pointer, value) FERRY_DETAIL_ATOMIC(fetch_add, pointer, value)
/** Keeps the lesser value, or NaN if either is NaN. -0 is less than +0. */
#define ferry_atomic_min(pointer, value) FERRY_DETAIL_ATOMIC_BY_TYPE(min, pointer, value)
/** Keeps the greater value, or NaN if either is NaN. +0 is greater than -0. */
#define ferry_atomic_max(pointer, value) FERRY_DETAIL_ATOMIC_BY_TYPE(max, pointer, value)
/** Keeps the bits that are set in both. */
#define ferry_atomic_and(pointer, value) FERRY_DETAIL_ATOMIC(fetch_and, pointer, value)
/** Keeps the bits that are set in either. */
#define ferry_atomic_or(pointer, value) FERRY_DETAIL_ATOMIC(fetch_or, pointer, value)
/** Flips the bits that are set in @p value. */
#define ferry_atomic_xor(pointer, value) FERRY_DETAIL_ATOMIC(fetch_xor, pointer, value)
/** Stores @p value. */
#define ferry_atomic_exchange(pointer, value) FERRY_DETAIL_ATOMIC_BY_TYPE(exchange, pointer, value)
/** Stores @p desired if the memory holds the bits of @p expected. */
#define ferry_atomic_compare_swap(pointer, expected, desired)                                      \
    FERRY_DETAIL_ATOMIC_BY_TYPE(compare_swap, pointer, expected, desired)

/** Loads `*pointer`. The item then sees all that came before the release store of that value. */
#define ferry_load_acquire(pointer) FERRY_DETAIL_ATOMIC_LOAD(pointer)
/** Stores @p value, after all of the item's earlier reads and writes. */
#define ferry_store_release(pointer, value)                                                        \
    FERRY_DETAIL_ATOMIC_BY_TYPE(store_release, pointer, value)

/** Orders the item's accesses before it with those after it, as its group sees them. */
FERRY_DETAIL_INLINE void ferry_fence_group(void) {
    ferry_detail_fence(__MEMORY_SCOPE_WRKGRP);
}

/** Like ferry_fence_group(), as all items on the device see them. */
FERRY_DETAIL_INLINE void ferry_fence_device(void) {
    ferry_detail_fence(__MEMORY_SCOPE_DEVICE);
}

/** Like ferry_fence_group(), as the host and other devices see them too. */
FERRY_DETAIL_INLINE void ferry_fence_system(void) {
    ferry_detail_fence(__MEMORY_SCOPE_SYSTEM);
}

#endif
