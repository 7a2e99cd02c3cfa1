/* The built-in scans with one accumulator. */
#define FERRY_NAME running
#include "scan/builtin_instance.h"

static __attribute__((noinline)) ferry_status scan(ferry_detail_scan_form form, ferry_queue *queue,
                                                   void *out, ferry_detail_type out_type,
                                                   const void *in, ferry_detail_type in_type,
                                                   size_t n, ferry_op op,
                                                   ferry_scan_options options) {
    static const char *const names[] = {"ferry_scan_inclusive", "ferry_scan_exclusive"};
    return run(FERRY_DETAIL_MY(enqueue),
               &(ferry_builtin_scan){.queue = queue,
                                     .call = {names[form], form, .n = n, .count = options.count},
                                     .out = out_type,
                                     .in = in_type,
                                     .op = op,
                                     .initial = options.initial},
               out, in);
}

#define DEFINE_SCAN(macro, suffix, type)                                                           \
    ferry_status macro##_##suffix(ferry_queue *queue, type *out, const type *in, size_t n,         \
                                  ferry_op op) {                                                   \
        return macro(queue, out, in, n, op);                                                       \
    }                                                                                              \
    ferry_status macro##_##suffix##_ex(ferry_queue *queue, type *out, const type *in, size_t n,    \
                                       ferry_op op, ferry_scan_options options) {                  \
        return macro##_ex(queue, out, in, n, op, options);                                         \
    }
#define DEFINE_SCANS(suffix, type)                                                                 \
    ferry_status ferry_detail_scan_into_##suffix(                                                  \
        ferry_detail_scan_form form, ferry_queue *queue, void *out, ferry_detail_type out_type,    \
        const void *in, ferry_detail_type in_type, size_t n, ferry_op op,                          \
        ferry_scan_options options) {                                                              \
        return scan(form, queue, out, out_type, in, in_type, n, op, options);                      \
    }                                                                                              \
    DEFINE_SCAN(ferry_scan_inclusive, suffix, type)                                                \
    DEFINE_SCAN(ferry_scan_exclusive, suffix, type)

EACH_OUTPUT(DEFINE_SCANS)
