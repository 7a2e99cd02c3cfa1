/** @file
 * Moving elements of any type by an array of indices.
 *
 * Indices have any standard integer type of 32 or 64 bits. The index -1, or an unsigned type's
 * greatest, stands for "none": it moves nothing, and the output keeps what it held. Any other that
 * lies outside its array moves nothing either, and fails the queue with FERRY_ERR_BOUNDS.
 *
 * Each type-generic macro has functions for the index types i32, u32, i64 and u64, such as
 * ferry_gather_i32() and ferry_gather_i32_ex(), which take the size of an element after `n`.
 *
 * No call blocks. Arrays are memory of the queue's device, or pinned. `out` may start where `in` or
 * `indices` does; that input is then copied to scratch memory first.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, misaligned indices, an element size of 0 or an
 * array that the device cannot reach; with FERRY_ERR_BOUNDS for a range that leaves its allocation;
 * with FERRY_ERR_OVERLAP if `out` overlaps another argument in any other way; and with
 * FERRY_ERR_NO_MEMORY. A count on the device that is more than `n` fails the queue with
 * FERRY_ERR_BOUNDS.
 */
#ifndef FERRY_GATHER_H
#define FERRY_GATHER_H

#include <ferry/detail/element_checks.h>
#include <ferry/queue.h>

/** Options of the `_ex` forms. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_gather_options {
    /** If not NULL, only `*count` of the `n` indices are used. It is device or pinned
     * memory, and is read in queue order. */
    const size_t *count;
} ferry_gather_options;

/** The options of a scatter are those of a gather. */
typedef ferry_gather_options ferry_scatter_options;

/** Sets `out[i]` to `in[indices[i]]` for each `i` below @p n. @p in has @p in_count elements. */
#define ferry_gather(queue, out, in, indices, in_count, n)                                         \
    ferry_gather_ex(queue, out, in, indices, in_count, n, ferry_detail_gather_defaults())

/** Sets `out[indices[i]]` to `in[i]` for each `i` below @p n. @p out has @p out_count elements.
 *
 * Where an index is repeated, each byte of the element comes from one of those sent there, and from
 * which may change from run to run.
 */
#define ferry_scatter(queue, out, in, indices, out_count, n)                                       \
    ferry_scatter_ex(queue, out, in, indices, out_count, n, ferry_detail_gather_defaults())

/** Adds `in[i]` to `out[indices[i]]` for each `i` below @p n. @p out has @p out_count elements.
 *
 * Elements are integers of 32 or 64 bits, floats or doubles. Indices may repeat, and a sum of
 * floats still has the same bits on every run. @p out must not overlap an input. It has no
 * functions with a suffix.
 */
#define ferry_scatter_add(queue, out, in, indices, out_count, n)                                   \
    ferry_scatter_add_ex(queue, out, in, indices, out_count, n, ferry_detail_gather_defaults())

/** ferry_scatter_add() with a ferry_scatter_options as its last argument. */
#define ferry_scatter_add_ex(queue, out, in, indices, ...)                                         \
    ferry_detail_scatter_add(queue, FERRY_DETAIL_SAME_ELEMENTS(out, in), in,                       \
                             FERRY_DETAIL_ADDEND_TYPE(in), indices,                                \
                             FERRY_DETAIL_INDEX_TYPE(indices), __VA_ARGS__)

#define FERRY_DETAIL_ADDEND_TYPE(in)                                                               \
    ((void)FERRY_DETAIL_REQUIRE(sizeof *(in) >= 4, #in " must point to numbers of 32 or 64 bits"), \
     FERRY_DETAIL_BY_TYPE(ferry_detail_type_, *(in)))

/** ferry_gather() with a ferry_gather_options as its last argument. */
#define ferry_gather_ex(...) FERRY_DETAIL_MOVE_BY_INDEX(false, __VA_ARGS__)

/** ferry_scatter() with a ferry_scatter_options as its last argument. */
#define ferry_scatter_ex(...) FERRY_DETAIL_MOVE_BY_INDEX(true, __VA_ARGS__)

#define FERRY_DETAIL_MOVE_BY_INDEX(scatters, queue, out, in, indices, limit, n, ...)               \
    ferry_detail_move_by_index(scatters, FERRY_DETAIL_INDEX_TYPE(indices), queue,                  \
                               FERRY_DETAIL_SAME_ELEMENTS(out, in), in, indices, limit, n,         \
                               sizeof *(in), __VA_ARGS__)

#ifdef __cplusplus
#define FERRY_DETAIL_INDEX_TYPE(indices)                                                           \
    FERRY_DETAIL_TAKEN_IF(*(indices),                                                              \
                          sizeof *(indices) >= 4 && !FERRY_DETAIL_IS_REAL_TYPE(*(indices)))
#else
#define FERRY_DETAIL_INDEX_TYPE(indices)                                                           \
    FERRY_DETAIL_CHECKED(*(indices),                                                               \
                         FERRY_DETAIL_IS_BUILTIN(*(indices)) && sizeof *(indices) >= 4 &&          \
                             !FERRY_DETAIL_SAME_TYPE(__typeof__(*(indices)), float) &&             \
                             !FERRY_DETAIL_SAME_TYPE(__typeof__(*(indices)), double),              \
                         "an integer of 32 or 64 bits",                                            \
                         (__extension__ _Generic(*(indices),                                       \
                              int: ferry_detail_type_i32,                                          \
                              unsigned: ferry_detail_type_u32,                                     \
                              long: ferry_detail_type_i64,                                         \
                              long long: ferry_detail_type_i64,                                    \
                              unsigned long: ferry_detail_type_u64,                                \
                              unsigned long long: ferry_detail_type_u64)))
#endif

#define FERRY_DETAIL_EACH_INDEX_TYPE(apply)                                                        \
    apply(i32, int32_t) apply(u32, uint32_t) apply(i64, int64_t) apply(u64, uint64_t)

#define FERRY_DETAIL_MOVE_PARAMETERS(type, limit)                                                  \
    ferry_queue *queue, void *out, const void *in, const type *indices, size_t limit, size_t n,    \
        size_t elem_size

#define FERRY_DETAIL_DECLARE_MOVE(name, type, limit)                                               \
    FERRY_DETAIL_API ferry_status name(FERRY_DETAIL_MOVE_PARAMETERS(type, limit));                 \
    FERRY_DETAIL_API ferry_status name##_ex(FERRY_DETAIL_MOVE_PARAMETERS(type, limit),             \
                                            ferry_gather_options options);

#define FERRY_DETAIL_DECLARE_GATHER(suffix, type)                                                  \
    FERRY_DETAIL_DECLARE_MOVE(ferry_gather_##suffix, type, in_count)                               \
    FERRY_DETAIL_DECLARE_MOVE(ferry_scatter_##suffix, type, out_count)

FERRY_DETAIL_EACH_INDEX_TYPE(FERRY_DETAIL_DECLARE_GATHER)

FERRY_DETAIL_API ferry_status ferry_detail_move_by_index(bool scatters,
                                                         ferry_detail_type index_type,
                                                         FERRY_DETAIL_MOVE_PARAMETERS(void, limit),
                                                         ferry_gather_options options);

FERRY_DETAIL_API ferry_status ferry_detail_scatter_add(
    ferry_queue *queue, void *out, const void *in, ferry_detail_type type, const void *indices,
    ferry_detail_type index_type, size_t out_count, size_t n, ferry_scatter_options options);

FERRY_DETAIL_GENERATED ferry_gather_options ferry_detail_gather_defaults(void) {
    ferry_gather_options defaults = {NULL};
    return defaults;
}

#endif
