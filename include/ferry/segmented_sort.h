/** @file
 * Stable sorts of each segment of an array of a built-in type. ferry/algo/segmented_sort.h is the
 * template for other types and orders.
 *
 * Each type-generic macro takes keys of any standard integer type, float or double. Each has a
 * function for every suffix i8, i16, i32, i64, u8, u16, u32, u64, f32 and f64, such as
 * ferry_segmented_sort_f64() and ferry_segmented_sort_pairs_f64_ex(). Those for pairs take the size
 * of a value as a further argument, after `segments`.
 *
 * No call blocks. Arrays are memory of the queue's device, or pinned. An output may be its own
 * input.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer, a bad size or an array
 * that the device cannot reach; with FERRY_ERR_BOUNDS for a range that leaves its allocation; with
 * FERRY_ERR_OVERLAP for any other overlap of an output; and with FERRY_ERR_NO_MEMORY.
 */
#ifndef FERRY_SEGMENTED_SORT_H
#define FERRY_SEGMENTED_SORT_H

#include <ferry/detail/offsets.h>
#include <ferry/queue.h>

/** Options of the `_ex` forms. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_segmented_sort_options {
    bool descending; /**< equal keys still keep their order, and NaNs still come last */
    size_t length;   /**< if not 0, each segment has this many elements, and offsets is NULL */
} ferry_segmented_sort_options;

/** Copies the @p n elements of @p in to @p out, with each segment sorted to ascend.
 *
 * Segment `i` is `[offsets[i], offsets[i + 1])`, so @p offsets holds `segments + 1` integers of 32
 * or 64 bits. They are read in queue order. Elements outside all segments keep their places. -0
 * equals +0, and NaNs come last.
 *
 * Offsets that decrease fail the queue with FERRY_ERR_ARGUMENT, and a last one above @p n with
 * FERRY_ERR_BOUNDS. No segment is then sorted, and the input is intact.
 */
#define ferry_segmented_sort(queue, out, in, offsets, n, segments)                                 \
    ferry_segmented_sort_ex(queue, out, in, offsets, n, segments,                                  \
                            ferry_detail_segmented_sort_defaults())

/** ferry_segmented_sort() with a ferry_segmented_sort_options as its last argument. */
#define ferry_segmented_sort_ex(queue, out, in, offsets, n, segments, ...)                         \
    FERRY_DETAIL_BY_TYPE(ferry_detail_segmented_sort_, *(out))                                     \
    (queue, out, FERRY_DETAIL_LIKE(in, &*(out)), FERRY_DETAIL_OFFSETS(offsets), n, segments,       \
     __VA_ARGS__)

/** ferry_segmented_sort() with a value for each key. Values may have any type of 4 or 8 bytes. */
#define ferry_segmented_sort_pairs(queue, keys_out, values_out, keys_in, values_in, offsets, n,    \
                                   segments)                                                       \
    ferry_segmented_sort_pairs_ex(queue, keys_out, values_out, keys_in, values_in, offsets, n,     \
                                  segments, ferry_detail_segmented_sort_defaults())

/** ferry_segmented_sort_pairs() with a ferry_segmented_sort_options as its last argument. */
#define ferry_segmented_sort_pairs_ex(queue, keys_out, values_out, keys_in, values_in, offsets, n, \
                                      segments, ...)                                               \
    FERRY_DETAIL_BY_TYPE(ferry_detail_segmented_sort_pairs_, *(keys_out))                          \
    (queue, keys_out, values_out, FERRY_DETAIL_LIKE(keys_in, &*(keys_out)),                        \
     FERRY_DETAIL_LIKE(values_in, &*(values_out)), FERRY_DETAIL_OFFSETS(offsets), n, segments,     \
     sizeof *(values_out), __VA_ARGS__)

#define FERRY_DETAIL_SEGMENTED_KEYS(type, offsets_type)                                            \
    ferry_queue *queue, type *out, const type *in, offsets_type offsets, size_t n, size_t segments
#define FERRY_DETAIL_SEGMENTED_PAIRS(type, offsets_type)                                           \
    ferry_queue *queue, type *keys_out, void *values_out, const type *keys_in,                     \
        const void *values_in, offsets_type offsets, size_t n, size_t segments, size_t value_size

#define FERRY_DETAIL_DECLARE_SEGMENTED_FORMS(name, parameters, type)                               \
    FERRY_DETAIL_API ferry_status ferry_##name(parameters(type, const size_t *));                  \
    FERRY_DETAIL_API ferry_status ferry_##name##_ex(parameters(type, const size_t *),              \
                                                    ferry_segmented_sort_options options);         \
    FERRY_DETAIL_API ferry_status ferry_detail_##name(parameters(void, ferry_detail_offsets),      \
                                                      ferry_segmented_sort_options options);

#define FERRY_DETAIL_DECLARE_SEGMENTED_SORT(suffix, type)                                          \
    FERRY_DETAIL_DECLARE_SEGMENTED_FORMS(segmented_sort_##suffix, FERRY_DETAIL_SEGMENTED_KEYS,     \
                                         type)                                                     \
    FERRY_DETAIL_DECLARE_SEGMENTED_FORMS(segmented_sort_pairs_##suffix,                            \
                                         FERRY_DETAIL_SEGMENTED_PAIRS, type)

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_SEGMENTED_SORT)

FERRY_DETAIL_INLINE ferry_segmented_sort_options ferry_detail_segmented_sort_defaults(void) {
    ferry_segmented_sort_options defaults = {false, 0};
    return defaults;
}

#endif
