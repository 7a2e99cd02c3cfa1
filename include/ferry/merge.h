/** @file
 * Stable merges of sorted arrays of built-in types. ferry/algo/merge.h is the template for other
 * types and orders.
 *
 * Each type-generic macro takes keys of any standard integer type, float or double. Each has a
 * function for every suffix i8, i16, i32, i64, u8, u16, u32, u64, f32 and f64, such as
 * ferry_merge_f64(). Those for pairs take the size of a value as a further, last argument.
 *
 * No call blocks. Arrays are memory of the queue's device, or pinned.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer, a bad size or an array
 * that the device cannot reach; with FERRY_ERR_BOUNDS for a range that leaves its allocation; with
 * FERRY_ERR_OVERLAP for an output that overlaps any other array; and with FERRY_ERR_NO_MEMORY.
 */
#ifndef FERRY_MERGE_H
#define FERRY_MERGE_H

#include <ferry/detail/types.h>
#include <ferry/queue.h>

/** Merges @p a and @p b, which ascend, into the `a_count + b_count` elements of @p out.
 *
 * -0 equals +0, and NaNs come last. Equal keys keep their order, and those of @p a come first. If
 * an input is not sorted, the call still ends and stays in bounds, but its output may repeat some
 * elements and lack others.
 */
#define ferry_merge(queue, out, a, b, a_count, b_count)                                            \
    FERRY_DETAIL_BY_TYPE(ferry_detail_merge_, *(out))                                              \
    (queue, out, FERRY_DETAIL_LIKE(a, &*(out)), FERRY_DETAIL_LIKE(b, &*(out)), a_count, b_count)

/** ferry_merge() with a value for each key. Values may have any type of 4 or 8 bytes. */
#define ferry_merge_pairs(queue, keys_out, values_out, a_keys, a_values, b_keys, b_values,         \
                          a_count, b_count)                                                        \
    FERRY_DETAIL_BY_TYPE(ferry_detail_merge_pairs_, *(keys_out))                                   \
    (queue, keys_out, values_out, FERRY_DETAIL_LIKE(a_keys, &*(keys_out)),                         \
     FERRY_DETAIL_LIKE(a_values, &*(values_out)), FERRY_DETAIL_LIKE(b_keys, &*(keys_out)),         \
     FERRY_DETAIL_LIKE(b_values, &*(values_out)), a_count, b_count, sizeof *(values_out))

#define FERRY_DETAIL_DECLARE_MERGE_AS(prefix, suffix, type)                                        \
    FERRY_DETAIL_API ferry_status prefix##suffix(ferry_queue *queue, type *out, const type *a,     \
                                                 const type *b, size_t a_count, size_t b_count);   \
    FERRY_DETAIL_API ferry_status prefix##pairs_##suffix(                                          \
        ferry_queue *queue, type *keys_out, void *values_out, const type *a_keys,                  \
        const void *a_values, const type *b_keys, const void *b_values, size_t a_count,            \
        size_t b_count, size_t value_size);

#define FERRY_DETAIL_DECLARE_MERGE(suffix, type)                                                   \
    FERRY_DETAIL_DECLARE_MERGE_AS(ferry_merge_, suffix, type)                                      \
    FERRY_DETAIL_DECLARE_MERGE_AS(ferry_detail_merge_, suffix, void)

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_MERGE)

#endif
