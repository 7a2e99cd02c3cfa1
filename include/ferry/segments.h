/** @file
 * Scans and reductions of segments of arrays of built-in types. ferry/algo/segments.h is the
 * template for other types, operators and inputs.
 *
 * `in` has `n` elements, and `offsets` has `segments + 1`. Segment s is the elements from
 * `offsets[s]` up to `offsets[s + 1]`, and may be empty. The time follows `n + segments`, however
 * uneven the segments are. The type-generic macros take offsets of any integer type of 32 or 64
 * bits. Segments of one length need none: pass NULL, and set `options.length`. They fail
 * with FERRY_ERR_BOUNDS if together they are longer than `n`.
 *
 * Types, suffixed functions, memory and failures are as in ferry/scan.h. No call blocks. Offsets
 * that decrease or pass `n` fail the queue with FERRY_ERR_ARGUMENT. The outputs are then
 * unspecified, but no access leaves its array.
 */
#ifndef FERRY_SEGMENTS_H
#define FERRY_SEGMENTS_H

#include <ferry/detail/algo/scan/form.h>
#include <ferry/detail/offsets.h>
#include <ferry/queue.h>
#include <ferry/scalar.h>

/** Options of the `_ex` forms. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_segments_options {
    ferry_scalar initial; /**< precedes the first element of each segment */
    /** If not NULL, there are only `*count` segments, and `segments` is the capacity. It is device
     * or pinned memory, and is read in queue order. More than `segments` fails the queue. */
    const size_t *count;
    size_t length; /**< if not 0, each segment has this many elements, and offsets is NULL */
} ferry_segments_options;

/** Sets `out[s]` to the total of segment s. An empty one gives the initial value, or the identity
 * of @p op. @p out may start where @p in does; the totals then pass through scratch. */
#define ferry_segmented_reduce(queue, out, in, offsets, n, segments, op)                           \
    ferry_segmented_reduce_ex(queue, out, in, offsets, n, segments, op,                            \
                              ferry_detail_segments_defaults())

/** ferry_scan_inclusive() of each segment. @p out has @p n elements, and may be @p in. Those
 * outside all segments are not written. */
#define ferry_segmented_scan_inclusive(queue, out, in, offsets, n, segments, op)                   \
    ferry_segmented_scan_inclusive_ex(queue, out, in, offsets, n, segments, op,                    \
                                      ferry_detail_segments_defaults())

/** Like ferry_segmented_scan_inclusive(), for ferry_scan_exclusive(). */
#define ferry_segmented_scan_exclusive(queue, out, in, offsets, n, segments, op)                   \
    ferry_segmented_scan_exclusive_ex(queue, out, in, offsets, n, segments, op,                    \
                                      ferry_detail_segments_defaults())

/** ferry_segmented_reduce() with a ferry_segments_options as its last argument. */
#define ferry_segmented_reduce_ex(queue, out, in, offsets, n, segments, op, ...)                   \
    FERRY_DETAIL_SEGMENTED(ferry_detail_write_totals, queue, out, in, offsets, n, segments, op,    \
                           __VA_ARGS__)

/** ferry_segmented_scan_inclusive() with a ferry_segments_options as its last argument. */
#define ferry_segmented_scan_inclusive_ex(queue, out, in, offsets, n, segments, op, ...)           \
    FERRY_DETAIL_SEGMENTED(ferry_detail_write_inclusive, queue, out, in, offsets, n, segments, op, \
                           __VA_ARGS__)

/** ferry_segmented_scan_exclusive() with a ferry_segments_options as its last argument. */
#define ferry_segmented_scan_exclusive_ex(queue, out, in, offsets, n, segments, op, ...)           \
    FERRY_DETAIL_SEGMENTED(ferry_detail_write_exclusive, queue, out, in, offsets, n, segments, op, \
                           __VA_ARGS__)

#define FERRY_DETAIL_SEGMENTED(form, queue, out, in, offsets, ...)                                 \
    FERRY_DETAIL_BY_TYPE(ferry_detail_segments_into_, *(out))                                      \
    (form, queue, FERRY_DETAIL_TYPED_OUT(out), FERRY_DETAIL_TYPED_IN(in),                          \
     FERRY_DETAIL_OFFSETS(offsets), __VA_ARGS__)

typedef ferry_status ferry_detail_segments_function(ferry_detail_scan_form form, ferry_queue *queue,
                                                    void *out, ferry_detail_type out_type,
                                                    const void *in, ferry_detail_type in_type,
                                                    ferry_detail_offsets offsets, size_t n,
                                                    size_t segments, ferry_op op,
                                                    ferry_segments_options options);

#define FERRY_DETAIL_DECLARE_SEGMENTED(name, type)                                                 \
    FERRY_DETAIL_API ferry_status name(ferry_queue *queue, type *out, const type *in,              \
                                       const size_t *offsets, size_t n, size_t segments,           \
                                       ferry_op op);                                               \
    FERRY_DETAIL_API ferry_status name##_ex(ferry_queue *queue, type *out, const type *in,         \
                                            const size_t *offsets, size_t n, size_t segments,      \
                                            ferry_op op, ferry_segments_options options);
#define FERRY_DETAIL_DECLARE_SEGMENTS(suffix, type)                                                \
    FERRY_DETAIL_DECLARE_SEGMENTED(ferry_segmented_reduce_##suffix, type)                          \
    FERRY_DETAIL_DECLARE_SEGMENTED(ferry_segmented_scan_inclusive_##suffix, type)                  \
    FERRY_DETAIL_DECLARE_SEGMENTED(ferry_segmented_scan_exclusive_##suffix, type)                  \
    FERRY_DETAIL_API ferry_detail_segments_function ferry_detail_segments_into_##suffix;

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_SEGMENTS)

FERRY_DETAIL_API ferry_segments_options ferry_detail_segments_defaults(void);

#endif
