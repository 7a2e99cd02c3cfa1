/* The built-in scans and reductions by key, with one accumulator. */
#include <ferry/by_key.h>

#define FERRY_NAME keyed
#define FERRY_DETAIL_SCAN_BY_KEY
#include "scan/builtin_instance.h"

static __attribute__((noinline)) ferry_status by_key(ferry_detail_scan_form form,
                                                     ferry_queue *queue, void *keys_out, void *out,
                                                     ferry_detail_type out_type, size_t *count,
                                                     const void *keys, ferry_detail_type key_type,
                                                     const void *in, ferry_detail_type in_type,
                                                     size_t n, ferry_op op,
                                                     ferry_by_key_options options) {
    static const char *const names[] = {"ferry_scan_inclusive_by_key",
                                        "ferry_scan_exclusive_by_key", "ferry_reduce_by_key"};
    ferry_builtin_scan scan = {.queue = queue,
                               .call = {names[form], form,
                                        .keys = ferry_typed_array("keys", keys, key_type), .n = n,
                                        .count = options.count},
                               .out = out_type,
                               .in = in_type,
                               .keys = key_type,
                               .op = op,
                               .initial = options.initial};
    if (form != ferry_detail_write_totals) {
        return run(FERRY_DETAIL_MY(enqueue), &scan, out, in);
    }
    scan.call.keys_out = ferry_typed_array("keys_out", keys_out, key_type);
    scan.call.runs = (ferry_detail_array)FERRY_DETAIL_ARRAY(count);
    return run(FERRY_DETAIL_MY(enqueue_runs), &scan, out, in);
}

#define DEFINE_SCAN(macro, suffixes, key, type)                                                    \
    ferry_status macro##_##suffixes(ferry_queue *queue, type *out, const key *keys,                \
                                    const type *in, size_t n, ferry_op op) {                       \
        return macro(queue, out, keys, in, n, op);                                                 \
    }                                                                                              \
    ferry_status macro##_##suffixes##_ex(ferry_queue *queue, type *out, const key *keys,           \
                                         const type *in, size_t n, ferry_op op,                    \
                                         ferry_by_key_options options) {                           \
        return macro##_ex(queue, out, keys, in, n, op, options);                                   \
    }
#define DEFINE_FOR_KEY(suffixes, key, type)                                                        \
    DEFINE_SCAN(ferry_scan_inclusive_by_key, suffixes, key, type)                                  \
    DEFINE_SCAN(ferry_scan_exclusive_by_key, suffixes, key, type)                                  \
    ferry_status ferry_reduce_by_key_##suffixes(ferry_queue *queue, key *keys_out, type *out,      \
                                                size_t *count, const key *keys, const type *in,    \
                                                size_t n, ferry_op op) {                           \
        return ferry_reduce_by_key(queue, keys_out, out, count, keys, in, n, op);                  \
    }                                                                                              \
    ferry_status ferry_reduce_by_key_##suffixes##_ex(                                              \
        ferry_queue *queue, key *keys_out, type *out, size_t *count, const key *keys,              \
        const type *in, size_t n, ferry_op op, ferry_by_key_options options) {                     \
        return ferry_reduce_by_key_ex(queue, keys_out, out, count, keys, in, n, op, options);      \
    }
#define DEFINE_FOR_EACH_KEY(suffix, type)                                                          \
    ferry_status ferry_detail_by_key_into_##suffix(                                                \
        ferry_detail_scan_form form, ferry_queue *queue, void *keys_out, void *out,                \
        ferry_detail_type out_type, size_t *count, const void *keys, ferry_detail_type key_type,   \
        const void *in, ferry_detail_type in_type, size_t n, ferry_op op,                          \
        ferry_by_key_options options) {                                                            \
        return by_key(form, queue, keys_out, out, out_type, count, keys, key_type, in, in_type, n, \
                      op, options);                                                                \
    }                                                                                              \
    FERRY_DETAIL_EACH_KEY(DEFINE_FOR_KEY, suffix, type)

EACH_OUTPUT(DEFINE_FOR_EACH_KEY)
