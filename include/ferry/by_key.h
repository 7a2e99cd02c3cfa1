/** @file
 * Scans and reductions of each run of equal keys, for built-in types. ferry/algo/by_key.h is the
 * template for others.
 *
 * A run is neighbours whose keys compare equal with `==`: -0 equals +0, and a NaN stands alone.
 * Sort first to bring all equal keys together. The type-generic macros take keys of any built-in
 * type. The suffixed functions name the key, which is i32, i64, u32 or u64, and then the value:
 * ferry_reduce_by_key_u32_f64() and ferry_reduce_by_key_u32_f64_ex().
 *
 * Values, accumulators, memory and failures are as in ferry/scan.h. No call blocks.
 */
#ifndef FERRY_BY_KEY_H
#define FERRY_BY_KEY_H

#include <ferry/detail/algo/scan/form.h>
#include <ferry/queue.h>
#include <ferry/scalar.h>

/** Options of the `_ex` forms. All zeros means the defaults. Later versions may add members. */
typedef struct ferry_by_key_options {
    ferry_scalar initial; /**< precedes the first element of each run */
    const size_t *count;  /**< as in ferry_scan_options */
} ferry_by_key_options;

/** ferry_scan_inclusive() of each run. @p out may be @p in, but not @p keys. */
#define ferry_scan_inclusive_by_key(queue, out, keys, in, n, op)                                   \
    ferry_scan_inclusive_by_key_ex(queue, out, keys, in, n, op, ferry_detail_by_key_defaults())

/** ferry_scan_exclusive() of each run. @p out may be @p in, but not @p keys. */
#define ferry_scan_exclusive_by_key(queue, out, keys, in, n, op)                                   \
    ferry_scan_exclusive_by_key_ex(queue, out, keys, in, n, op, ferry_detail_by_key_defaults())

/** Writes the first key of each run to @p keys_out, its total to @p out, and the number of runs to
 * the size_t at @p count, which may be on the device or anywhere on the host.
 *
 * Both arrays need room for @p n elements, and nothing is written beyond the last run. Either
 * may be @p keys or @p in, if its elements have that size.
 */
#define ferry_reduce_by_key(queue, keys_out, out, count, keys, in, n, op)                          \
    ferry_reduce_by_key_ex(queue, keys_out, out, count, keys, in, n, op,                           \
                           ferry_detail_by_key_defaults())

/** ferry_scan_inclusive_by_key() with a ferry_by_key_options as its last argument. */
#define ferry_scan_inclusive_by_key_ex(queue, out, keys, in, n, op, ...)                           \
    FERRY_DETAIL_BY_KEY(ferry_detail_write_inclusive, queue, NULL, out, NULL, keys, in, n, op,     \
                        __VA_ARGS__)

/** ferry_scan_exclusive_by_key() with a ferry_by_key_options as its last argument. */
#define ferry_scan_exclusive_by_key_ex(queue, out, keys, in, n, op, ...)                           \
    FERRY_DETAIL_BY_KEY(ferry_detail_write_exclusive, queue, NULL, out, NULL, keys, in, n, op,     \
                        __VA_ARGS__)

/** ferry_reduce_by_key() with a ferry_by_key_options as its last argument. */
#define ferry_reduce_by_key_ex(queue, keys_out, out, count, keys, in, n, op, ...)                  \
    FERRY_DETAIL_BY_KEY(ferry_detail_write_totals, queue, FERRY_DETAIL_LIKE(keys_out, keys), out,  \
                        count, keys, in, n, op, __VA_ARGS__)

#define FERRY_DETAIL_BY_KEY(form, queue, keys_out, out, count, keys, in, ...)                      \
    FERRY_DETAIL_BY_TYPE(ferry_detail_by_key_into_, *(out))                                        \
    (form, queue, keys_out, FERRY_DETAIL_TYPED_OUT(out), count, FERRY_DETAIL_TYPED_IN(keys),       \
     FERRY_DETAIL_TYPED_IN(in), __VA_ARGS__)

typedef ferry_status
ferry_detail_by_key_function(ferry_detail_scan_form form, ferry_queue *queue, void *keys_out,
                             void *out, ferry_detail_type out_type, size_t *count, const void *keys,
                             ferry_detail_type key_type, const void *in, ferry_detail_type in_type,
                             size_t n, ferry_op op, ferry_by_key_options options);

#define FERRY_DETAIL_EACH_KEY(apply, suffix, type)                                                 \
    apply(i32_##suffix, int32_t, type) apply(i64_##suffix, int64_t, type)                          \
        apply(u32_##suffix, uint32_t, type) apply(u64_##suffix, uint64_t, type)

#define FERRY_DETAIL_DECLARE_BY_KEY(name, key, type, ...)                                          \
    FERRY_DETAIL_API ferry_status name(ferry_queue *queue, __VA_ARGS__, const key *keys,           \
                                       const type *in, size_t n, ferry_op op);                     \
    FERRY_DETAIL_API ferry_status name##_ex(ferry_queue *queue, __VA_ARGS__, const key *keys,      \
                                            const type *in, size_t n, ferry_op op,                 \
                                            ferry_by_key_options options);
#define FERRY_DETAIL_DECLARE_FOR_KEY(suffixes, key, type)                                          \
    FERRY_DETAIL_DECLARE_BY_KEY(ferry_scan_inclusive_by_key_##suffixes, key, type, type *out)      \
    FERRY_DETAIL_DECLARE_BY_KEY(ferry_scan_exclusive_by_key_##suffixes, key, type, type *out)      \
    FERRY_DETAIL_DECLARE_BY_KEY(ferry_reduce_by_key_##suffixes, key, type, key *keys_out,          \
                                type *out, size_t *count)
#define FERRY_DETAIL_DECLARE_FOR_EACH_KEY(suffix, type)                                            \
    FERRY_DETAIL_EACH_KEY(FERRY_DETAIL_DECLARE_FOR_KEY, suffix, type)                              \
    FERRY_DETAIL_API ferry_detail_by_key_function ferry_detail_by_key_into_##suffix;

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_FOR_EACH_KEY)

FERRY_DETAIL_API ferry_by_key_options ferry_detail_by_key_defaults(void);

#endif
