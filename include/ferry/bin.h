/** @file
 * Binning: lists the items of each bin, as a cell list does the particles of each cell.
 *
 * The type-generic macro takes bins of any standard integer type. It has a function for every
 * suffix i8, i16, i32, i64, u8, u16, u32 and u64, such as ferry_bin_i32() and ferry_bin_i32_ex().
 */
#ifndef FERRY_BIN_H
#define FERRY_BIN_H

#include <ferry/queue.h>
#include <ferry/scalar.h>

/** Options of ferry_bin_ex(). All zeros means the defaults. Later versions may add members. */
typedef struct ferry_bin_options {
    /** If not NULL, there are only `*count` items. It is device or pinned memory, and is read in
     * queue order. A count above `n` fails the queue with FERRY_ERR_BOUNDS. */
    const size_t *count;
} ferry_bin_options;

/** Lists @p n items by bin. Item i belongs to bin `bin_of[i]`, or to none if that is outside
 * [0, @p bins).
 *
 * @p offsets has `bins + 1` elements and @p members has @p n, all size_t. The indices of the items
 * of bin b go to `members[offsets[b]]` up to, but without, `members[offsets[b + 1]]`, in ascending
 * order. Those of the items in no bin follow, from `members[offsets[bins]]` on.
 *
 * Does not block. Arrays are memory of the queue's device, or pinned, and none may overlap another.
 * Fails like ferry_sort().
 */
#define ferry_bin(queue, offsets, members, bin_of, n, bins)                                        \
    ferry_bin_ex(queue, offsets, members, bin_of, n, bins, ferry_detail_bin_defaults())

/** ferry_bin() with a ferry_bin_options as its last argument. */
#define ferry_bin_ex(queue, offsets, members, bin_of, n, bins, ...)                                \
    ferry_detail_bin(queue, offsets, members, bin_of,                                              \
                     FERRY_DETAIL_BY_TYPE(ferry_detail_type_, *(bin_of)), n, bins, __VA_ARGS__)

#define FERRY_DETAIL_EACH_BIN_TYPE(apply)                                                          \
    apply(i8, int8_t) apply(i16, int16_t) apply(i32, int32_t) apply(i64, int64_t)                  \
        apply(u8, uint8_t) apply(u16, uint16_t) apply(u32, uint32_t) apply(u64, uint64_t)

#define FERRY_DETAIL_DECLARE_BIN(suffix, type)                                                     \
    FERRY_DETAIL_API ferry_status ferry_bin_##suffix(ferry_queue *queue, size_t *offsets,          \
                                                     size_t *members, const type *bin_of,          \
                                                     size_t n, size_t bins);                       \
    FERRY_DETAIL_API ferry_status ferry_bin_##suffix##_ex(                                         \
        ferry_queue *queue, size_t *offsets, size_t *members, const type *bin_of, size_t n,        \
        size_t bins, ferry_bin_options options);

FERRY_DETAIL_EACH_BIN_TYPE(FERRY_DETAIL_DECLARE_BIN)

FERRY_DETAIL_API ferry_status ferry_detail_bin(ferry_queue *queue, size_t *offsets, size_t *members,
                                               const void *bin_of, ferry_detail_type type, size_t n,
                                               size_t bins, ferry_bin_options options);
FERRY_DETAIL_API ferry_bin_options ferry_detail_bin_defaults(void);

#endif
