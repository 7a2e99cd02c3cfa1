/** @file
 * Stable radix sorts of built-in types. ferry/algo/radix_sort.h is the template for other types.
 *
 * Each type-generic macro takes keys of any standard integer type, float or double. Each has a
 * function for every suffix i8, i16, i32, i64, u8, u16, u32, u64, f32 and f64, such as
 * ferry_sort_u32() and ferry_sort_u32_ex(). Those for pairs take the size of a value after `n`.
 *
 * Equal keys keep their order, in both directions. -0 equals +0, and NaNs equal each other and come
 * last, in both directions too. Every key keeps its bits.
 *
 * No call blocks. Arrays are memory of the queue's device, or pinned. An output may be its own
 * input.
 *
 * The calls fail with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer, a bad range of bits or
 * an array that the device cannot reach; with FERRY_ERR_BOUNDS for a range that leaves its
 * allocation; with FERRY_ERR_OVERLAP for an output that overlaps any other argument; and with
 * FERRY_ERR_NO_MEMORY if there is no room for a copy of the data.
 */
#ifndef FERRY_SORT_H
#define FERRY_SORT_H

#include <ferry/detail/element_checks.h>
#include <ferry/queue.h>
#include <ferry/scalar.h>

/** Some of a key's bits, made by ferry_bits(). All zeros means the whole key. */
typedef struct ferry_bit_range {
    struct {
        bool given;
        unsigned begin, end;
    } detail;
} ferry_bit_range;

/** The bits from @p begin up to, but without, @p end. Bit 0 is the least significant. */
FERRY_DETAIL_API ferry_bit_range ferry_bits(unsigned begin, unsigned end);

/** Options of the sorts. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_sort_options {
    bool descending; /**< the greatest key comes first */
    /** Only these bits are compared, which is faster: `.bits = ferry_bits(0, 20)`. They count as an
     * unsigned number, unless they include a sign bit. With none, all keys are equal. Of a float
     * they must be all or none. */
    ferry_bit_range bits;
    /** If not NULL, only `*count` elements are sorted and written. It is device or pinned memory,
     * and is read in queue order. A count above `n` fails the queue with FERRY_ERR_BOUNDS. */
    const size_t *count;
} ferry_sort_options;

/** Writes the @p n keys of @p in to @p out, in ascending order. */
#define ferry_sort(queue, out, in, n) ferry_sort_ex(queue, out, in, n, ferry_detail_sort_defaults())

/** ferry_sort() with a ferry_sort_options as its last argument. */
#define ferry_sort_ex(queue, out, in, n, ...)                                                      \
    FERRY_DETAIL_BY_TYPE(ferry_detail_sort_, *(in))                                                \
    (queue, FERRY_DETAIL_SORTED(out, in), in, n, __VA_ARGS__)

/** Sorts @p n keys, and moves a value with each. Values may have any type of 4 or 8 bytes. */
#define ferry_sort_pairs(queue, keys_out, values_out, keys_in, values_in, n)                       \
    ferry_sort_pairs_ex(queue, keys_out, values_out, keys_in, values_in, n,                        \
                        ferry_detail_sort_defaults())

/** ferry_sort_pairs() with a ferry_sort_options as its last argument. */
#define ferry_sort_pairs_ex(queue, keys_out, values_out, keys_in, values_in, n, ...)               \
    FERRY_DETAIL_BY_TYPE(ferry_detail_sort_pairs_, *(keys_in))                                     \
    (queue, FERRY_DETAIL_SORTED(keys_out, keys_in), FERRY_DETAIL_SORTED(values_out, values_in),    \
     keys_in, values_in, n, sizeof *(values_in), __VA_ARGS__)

/** Writes to the size_t array @p indices the position in @p keys of the least key, then that of the
 * next, and so on. The keys stay as they are. */
#define ferry_argsort(queue, indices, keys, n)                                                     \
    ferry_argsort_ex(queue, indices, keys, n, ferry_detail_sort_defaults())

/** ferry_argsort() with a ferry_sort_options as its last argument. */
#define ferry_argsort_ex(queue, indices, keys, n, ...)                                             \
    FERRY_DETAIL_BY_TYPE(ferry_detail_argsort_, *(keys))(queue, indices, keys, n, __VA_ARGS__)

/* `out`, if it points to the type that `in` points to. Else it does not compile. */
#define FERRY_DETAIL_SORTED(out, in) FERRY_DETAIL_SAME_ELEMENTS(out, in)

#define FERRY_DETAIL_DECLARE_SORT(suffix, type)                                                    \
    FERRY_DETAIL_API ferry_status ferry_sort_##suffix(ferry_queue *queue, type *out,               \
                                                      const type *in, size_t n);                   \
    FERRY_DETAIL_API ferry_status ferry_sort_##suffix##_ex(                                        \
        ferry_queue *queue, type *out, const type *in, size_t n, ferry_sort_options options);      \
    FERRY_DETAIL_API ferry_status ferry_sort_pairs_##suffix(                                       \
        ferry_queue *queue, type *keys_out, void *values_out, const type *keys_in,                 \
        const void *values_in, size_t n, size_t value_size);                                       \
    FERRY_DETAIL_API ferry_status ferry_sort_pairs_##suffix##_ex(                                  \
        ferry_queue *queue, type *keys_out, void *values_out, const type *keys_in,                 \
        const void *values_in, size_t n, size_t value_size, ferry_sort_options options);           \
    FERRY_DETAIL_API ferry_status ferry_argsort_##suffix(ferry_queue *queue, size_t *indices,      \
                                                         const type *keys, size_t n);              \
    FERRY_DETAIL_API ferry_status ferry_argsort_##suffix##_ex(ferry_queue *queue, size_t *indices, \
                                                              const type *keys, size_t n,          \
                                                              ferry_sort_options options);         \
    FERRY_DETAIL_API ferry_status ferry_detail_sort_##suffix(                                      \
        ferry_queue *queue, void *out, const void *in, size_t n, ferry_sort_options options);      \
    FERRY_DETAIL_API ferry_status ferry_detail_sort_pairs_##suffix(                                \
        ferry_queue *queue, void *keys_out, void *values_out, const void *keys_in,                 \
        const void *values_in, size_t n, size_t value_size, ferry_sort_options options);           \
    FERRY_DETAIL_API ferry_status ferry_detail_argsort_##suffix(                                   \
        ferry_queue *queue, size_t *indices, const void *keys, size_t n,                           \
        ferry_sort_options options);

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_SORT)

FERRY_DETAIL_API ferry_sort_options ferry_detail_sort_defaults(void);

#endif
