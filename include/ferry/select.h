/** @file
 * Compaction of arrays of built-in types: select, partition, unique and run-length encoding.
 * ferry/algo/ has a template of each, for other types and for predicates.
 *
 * Each type-generic macro takes any standard integer type, float or double. Each has a function for
 * every suffix i8, i16, i32, i64, u8, u16, u32, u64, f32 and f64, such as ferry_select_f32() and
 * ferry_select_f32_ex().
 *
 * No call blocks. Arrays are memory of the queue's device, or pinned, and each output has room for
 * `n` elements. Elements keep their order and their bits, and nothing is written beyond the last.
 * The output may be the input. `count` points to a size_t in device memory or at any host address,
 * which is written in queue order.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer or an array that the
 * device cannot reach; with FERRY_ERR_BOUNDS for a range that leaves its allocation; with
 * FERRY_ERR_OVERLAP if an output overlaps another argument in any other way; and with
 * FERRY_ERR_NO_MEMORY. A count on the device that is more than `n` fails the queue with
 * FERRY_ERR_BOUNDS.
 */
#ifndef FERRY_SELECT_H
#define FERRY_SELECT_H

#include <ferry/detail/types.h>
#include <ferry/queue.h>

/** Options of every compaction. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_select_options {
    /** If not NULL, the input has only `*count` of its `n` elements. It is device or pinned
     * memory, and is read in queue order. */
    const size_t *count;
} ferry_select_options;

/** Copies each element of @p in whose flag is not 0 to @p out, and says how many in `*count`.
 *
 * @p flags points to @p n values of bool or of a character type, such as uint8_t.
 */
#define ferry_select(queue, out, count, in, flags, n)                                              \
    ferry_select_ex(queue, out, count, in, flags, n, ferry_detail_select_defaults())

/** ferry_select() with a ferry_select_options as its last argument. */
#define ferry_select_ex(queue, out, count, in, flags, n, ...)                                      \
    FERRY_DETAIL_BY_TYPE(ferry_detail_select_, *(in))(                                             \
        queue, FERRY_DETAIL_LIKE(out, in), count, in, FERRY_DETAIL_FLAGS(flags), n, __VA_ARGS__)

/** Like ferry_select(), and the other elements follow the selected ones, also in their order.
 *
 * In place, the smaller side must wait elsewhere, so it takes room for n / 2 elements from the
 * pool.
 */
#define ferry_partition(queue, out, count, in, flags, n)                                           \
    ferry_partition_ex(queue, out, count, in, flags, n, ferry_detail_select_defaults())

/** ferry_partition() with a ferry_select_options as its last argument. */
#define ferry_partition_ex(queue, out, count, in, flags, n, ...)                                   \
    FERRY_DETAIL_BY_TYPE(ferry_detail_partition_, *(in))(                                          \
        queue, FERRY_DETAIL_LIKE(out, in), count, in, FERRY_DETAIL_FLAGS(flags), n, __VA_ARGS__)

/** Copies the first of each run of equal elements to @p out, and says how many in `*count`.
 *
 * Elements are compared with `==`, so -0 equals +0 and each NaN is a run of its own.
 */
#define ferry_unique(queue, out, count, in, n)                                                     \
    ferry_unique_ex(queue, out, count, in, n, ferry_detail_select_defaults())

/** ferry_unique() with a ferry_select_options as its last argument. */
#define ferry_unique_ex(queue, out, count, in, n, ...)                                             \
    FERRY_DETAIL_BY_TYPE(ferry_detail_unique_, *(in))(queue, FERRY_DETAIL_LIKE(out, in), count,    \
                                                      in, n, __VA_ARGS__)

/** Like ferry_unique() into @p values, and each run's length goes to the size_t array @p lengths.
 */
#define ferry_run_length_encode(queue, values, lengths, count, in, n)                              \
    ferry_run_length_encode_ex(queue, values, lengths, count, in, n, ferry_detail_select_defaults())

/** ferry_run_length_encode() with a ferry_select_options as its last argument. */
#define ferry_run_length_encode_ex(queue, values, lengths, count, in, n, ...)                      \
    FERRY_DETAIL_BY_TYPE(ferry_detail_run_length_encode_, *(in))(                                  \
        queue, FERRY_DETAIL_LIKE(values, in), lengths, count, in, n, __VA_ARGS__)

/* Flags of a wider type do not compile. */
#define FERRY_DETAIL_FLAGS(flags)                                                                  \
    ((void)FERRY_DETAIL_REFUSE_VOID(*(flags)),                                                     \
     (void)FERRY_DETAIL_REQUIRE(sizeof *(flags) == 1,                                              \
                                #flags " must point to flags of one byte each"),                   \
     (const uint8_t *)(flags))

/* The parameters between the queue and the options, for elements of `type`. */
#define FERRY_DETAIL_PARAMETERS_select(type)                                                       \
    type *out, size_t *count, const type *in, const uint8_t *flags, size_t n
#define FERRY_DETAIL_PARAMETERS_partition(type) FERRY_DETAIL_PARAMETERS_select(type)
#define FERRY_DETAIL_PARAMETERS_unique(type) type *out, size_t *count, const type *in, size_t n
#define FERRY_DETAIL_PARAMETERS_run_length_encode(type)                                            \
    type *values, size_t *lengths, size_t *count, const type *in, size_t n

#define FERRY_DETAIL_DECLARE_COMPACTION(name, suffix, type)                                        \
    FERRY_DETAIL_API ferry_status ferry_##name##_##suffix(ferry_queue *queue,                      \
                                                          FERRY_DETAIL_PARAMETERS_##name(type));   \
    FERRY_DETAIL_API ferry_status ferry_##name##_##suffix##_ex(                                    \
        ferry_queue *queue, FERRY_DETAIL_PARAMETERS_##name(type), ferry_select_options options);   \
    FERRY_DETAIL_API ferry_status ferry_detail_##name##_##suffix(                                  \
        ferry_queue *queue, FERRY_DETAIL_PARAMETERS_##name(void), ferry_select_options options);

#define FERRY_DETAIL_DECLARE_COMPACTIONS(suffix, type)                                             \
    FERRY_DETAIL_DECLARE_COMPACTION(select, suffix, type)                                          \
    FERRY_DETAIL_DECLARE_COMPACTION(partition, suffix, type)                                       \
    FERRY_DETAIL_DECLARE_COMPACTION(unique, suffix, type)                                          \
    FERRY_DETAIL_DECLARE_COMPACTION(run_length_encode, suffix, type)

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_COMPACTIONS)

FERRY_DETAIL_INLINE ferry_select_options ferry_detail_select_defaults(void) {
    ferry_select_options defaults = {NULL};
    return defaults;
}

#endif
