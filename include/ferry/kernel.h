/** @file
 * Kernels whose items are independent, and what any kernel can ask about its item.
 *
 *     static inline void saxpy(ferry_item it, float a, const float *x, float *y) {
 *         size_t i = ferry_global_id(it, 0);
 *         y[i] += a * x[i];
 *     }
 *     FERRY_KERNEL(saxpy, float, const float *, float *);
 *
 *     saxpy_launch(queue, ferry_range_1d(n), 2.0f, x, y);
 */
#ifndef FERRY_KERNEL_H
#define FERRY_KERNEL_H

#include <ferry/detail/kernel/generate.h>

/** One item of a range: the first parameter of every kernel. Its members are private. */
typedef struct ferry_item ferry_item;

/** Takes a function's name and the types of its parameters after the item, and defines
 * `ferry_status name_launch(ferry_queue *, ferry_range, ...)`.
 *
 * That enqueues one call of the function for each item of the range, and does not block. There may
 * be up to 32 arguments, of up to 1 KiB in all; structs are fine. They are taken by value.
 *
 * It fails with FERRY_ERR_LIMIT for a group or a shared size beyond the device's, and with
 * FERRY_ERR_ARGUMENT for a bad range, for the host address of a mapped array, and for a pointer
 * argument that the device is known not to reach.
 */
#define FERRY_KERNEL(...) FERRY_DETAIL_KERNEL(independent, bare, 0, 0, __VA_ARGS__)

/** Group id x requested group size + local id + offset. It is 0 beyond the range's dimensions. */
FERRY_DETAIL_INLINE size_t ferry_global_id(ferry_item it, unsigned dim) {
    return ferry_detail_dimension(it, dim).global_id;
}

/** The item's position in its group. */
FERRY_DETAIL_INLINE size_t ferry_local_id(ferry_item it, unsigned dim) {
    return ferry_detail_dimension(it, dim).local_id;
}

/** The group's position in the range. */
FERRY_DETAIL_INLINE size_t ferry_group_id(ferry_item it, unsigned dim) {
    return ferry_detail_dimension(it, dim).group_id;
}

/** The size of the range. It is 1 beyond the range's dimensions. */
FERRY_DETAIL_INLINE size_t ferry_global_size(ferry_item it, unsigned dim) {
    return ferry_detail_dimension(it, dim).global_size;
}

/** The size of this group, which is less than was requested at the edge of an uneven range. */
FERRY_DETAIL_INLINE size_t ferry_local_size(ferry_item it, unsigned dim) {
    return ferry_detail_dimension(it, dim).local_size;
}

/** The number of groups, rounded up. */
FERRY_DETAIL_INLINE size_t ferry_group_count(ferry_item it, unsigned dim) {
    return ferry_detail_dimension(it, dim).group_count;
}

/** `*pointer`, of any type, read through a GPU's read-only cache.
 *
 * It must point to device or pinned memory that nothing writes during the launch.
 */
#define ferry_load_cached(pointer) FERRY_DETAIL_LOAD_CACHED(pointer, FERRY_DETAIL_FRESH_NAME)

/* Macros that declare a variable can be nested in their own arguments. */
#define FERRY_DETAIL_FRESH_NAME FERRY_DETAIL_JOIN(ferry_detail_value_, __COUNTER__)

/* Without an attribute before it, Clang's C++ takes __typeof_unqual__ for an expression. */
#if FERRY_DETAIL_ON_GPU
#define FERRY_DETAIL_LOAD_CACHED(pointer, value)                                                   \
    __extension__({                                                                                \
        __attribute__((uninitialized)) __typeof_unqual__(*(pointer)) value;                        \
        ferry_detail_load_cached(&value, pointer, sizeof value, __alignof__(value));               \
        value;                                                                                     \
    })
#else
#define FERRY_DETAIL_LOAD_CACHED(pointer, value) ((void)0, *(pointer))
#endif

#endif
