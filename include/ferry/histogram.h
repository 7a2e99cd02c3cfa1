/** @file
 * Histograms of arrays of built-in types. ferry/algo/histogram.h is the template for other types
 * and other ways to find a bin.
 *
 * Each type-generic macro takes any standard integer type, float or double. Each has a function for
 * every suffix i8, i16, i32, i64, u8, u16, u32, u64, f32 and f64, such as ferry_histogram_f32() and
 * ferry_histogram_edges_f32_ex(). Those take their bounds as ferry_scalar values.
 *
 * No call blocks. All arrays are memory of the queue's device, or pinned. An element that lies in
 * no bin is dropped, and so is NaN. Every device gives the same counts.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer, an array that the device
 * cannot reach, bad bounds or 0 bins; with FERRY_ERR_LIMIT for more than FERRY_MAX_BINS; with
 * FERRY_ERR_BOUNDS for a range that leaves its allocation; with FERRY_ERR_OVERLAP if `counts`
 * overlaps another argument; and with FERRY_ERR_NO_MEMORY. A count on the device that is more than
 * `n` fails the queue with FERRY_ERR_BOUNDS.
 */
#ifndef FERRY_HISTOGRAM_H
#define FERRY_HISTOGRAM_H

#include <ferry/queue.h>
#include <ferry/scalar.h>

/** The most bins that a histogram can have. */
#define FERRY_MAX_BINS ((size_t)1 << 24)

/** Options of every histogram. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_histogram_options {
    /** If not NULL, only `*count` of the `n` elements are counted. It is device or pinned
     * memory, and is read in queue order. */
    const size_t *count;
    bool accumulate; /**< adds to what `counts` holds, in place of starting from 0 */
} ferry_histogram_options;

/** Cuts [@p lo, @p hi) into @p bins equal parts, and counts the elements of @p in in each.
 *
 * @p counts points to @p bins of uint64_t. An element x goes to bin
 * floor((x - lo) * bins / (hi - lo)).
 *
 * For integers that is exact. The bounds are whole numbers of any type, and need not fit the
 * elements' own: bytes may be counted in [0, 256). They may be 2^32 apart, or 2^64 for 64-bit
 * elements.
 *
 * For floats the bounds are converted to the elements' type, and must be finite. The test against
 * them is exact, and the bin is worked out in double precision.
 */
#define ferry_histogram(queue, counts, in, n, bins, lo, hi)                                        \
    ferry_histogram_ex(queue, counts, in, n, bins, lo, hi, ferry_detail_histogram_defaults())

/** ferry_histogram() with a ferry_histogram_options as its last argument. */
#define ferry_histogram_ex(queue, counts, in, n, bins, lo, hi, ...)                                \
    FERRY_DETAIL_BY_TYPE(ferry_detail_histogram_, *(in))                                           \
    (queue, counts, in, n, bins, FERRY_SCALAR(lo), FERRY_SCALAR(hi), __VA_ARGS__)

/** Counts the elements of @p in that lie in [`edges[i]`, `edges[i + 1]`), for each i below @p bins.
 *
 * @p edges points to `bins + 1` values of the elements' type, which are read in queue order. Edges
 * that decrease, or a NaN, fail the queue with FERRY_ERR_ARGUMENT.
 */
#define ferry_histogram_edges(queue, counts, in, n, edges, bins)                                   \
    ferry_histogram_edges_ex(queue, counts, in, n, edges, bins, ferry_detail_histogram_defaults())

/** ferry_histogram_edges() with a ferry_histogram_options as its last argument. */
#define ferry_histogram_edges_ex(queue, counts, in, n, edges, bins, ...)                           \
    FERRY_DETAIL_BY_TYPE(ferry_detail_histogram_edges_, *(in))                                     \
    (queue, counts, in, n, FERRY_DETAIL_LIKE(edges, in), bins, __VA_ARGS__)

#define FERRY_DETAIL_DECLARE_HISTOGRAM(suffix, type)                                               \
    FERRY_DETAIL_API ferry_status ferry_histogram_##suffix(ferry_queue *queue, uint64_t *counts,   \
                                                           const type *in, size_t n, size_t bins,  \
                                                           ferry_scalar lo, ferry_scalar hi);      \
    FERRY_DETAIL_API ferry_status ferry_histogram_##suffix##_ex(                                   \
        ferry_queue *queue, uint64_t *counts, const type *in, size_t n, size_t bins,               \
        ferry_scalar lo, ferry_scalar hi, ferry_histogram_options options);                        \
    FERRY_DETAIL_API ferry_status ferry_histogram_edges_##suffix(                                  \
        ferry_queue *queue, uint64_t *counts, const type *in, size_t n, const type *edges,         \
        size_t bins);                                                                              \
    FERRY_DETAIL_API ferry_status ferry_histogram_edges_##suffix##_ex(                             \
        ferry_queue *queue, uint64_t *counts, const type *in, size_t n, const type *edges,         \
        size_t bins, ferry_histogram_options options);                                             \
    FERRY_DETAIL_API ferry_status ferry_detail_histogram_##suffix(                                 \
        ferry_queue *queue, uint64_t *counts, const void *in, size_t n, size_t bins,               \
        ferry_scalar lo, ferry_scalar hi, ferry_histogram_options options);                        \
    FERRY_DETAIL_API ferry_status ferry_detail_histogram_edges_##suffix(                           \
        ferry_queue *queue, uint64_t *counts, const void *in, size_t n, const void *edges,         \
        size_t bins, ferry_histogram_options options);

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_HISTOGRAM)

FERRY_DETAIL_INLINE ferry_histogram_options ferry_detail_histogram_defaults(void) {
    ferry_histogram_options defaults = {NULL, false};
    return defaults;
}

#endif
