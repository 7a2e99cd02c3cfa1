/* The built-in scans and reductions of segments, with one accumulator. */
#include <ferry/segments.h>

#define FERRY_NAME segmented
#define FERRY_DETAIL_SCAN_BY_SEGMENT
#include "scan/builtin_instance.h"

static __attribute__((noinline)) ferry_status
by_segment(ferry_detail_scan_form form, ferry_queue *queue, void *out, ferry_detail_type out_type,
           const void *in, ferry_detail_type in_type, ferry_detail_offsets offsets, size_t n,
           size_t segments, ferry_op op, ferry_segments_options options) {
    static const char *const names[] = {"ferry_segmented_scan_inclusive",
                                        "ferry_segmented_scan_exclusive", "ferry_segmented_reduce"};
    offsets.length = options.length;
    ferry_builtin_scan scan = {.queue = queue,
                               .call = {names[form], form, .has_segments = true, .offsets = offsets,
                                        .n = n, .segments = segments, .count = options.count},
                               .out = out_type,
                               .in = in_type,
                               .op = op,
                               .initial = options.initial};
    return run(FERRY_DETAIL_MY(enqueue), &scan, out, in);
}

#define DEFINE_SEGMENTED(macro, suffix, type)                                                      \
    ferry_status macro##_##suffix(ferry_queue *queue, type *out, const type *in,                   \
                                  const size_t *offsets, size_t n, size_t segments, ferry_op op) { \
        return macro(queue, out, in, offsets, n, segments, op);                                    \
    }                                                                                              \
    ferry_status macro##_##suffix##_ex(ferry_queue *queue, type *out, const type *in,              \
                                       const size_t *offsets, size_t n, size_t segments,           \
                                       ferry_op op, ferry_segments_options options) {              \
        return macro##_ex(queue, out, in, offsets, n, segments, op, options);                      \
    }
#define DEFINE_SEGMENTS(suffix, type)                                                              \
    ferry_status ferry_detail_segments_into_##suffix(                                              \
        ferry_detail_scan_form form, ferry_queue *queue, void *out, ferry_detail_type out_type,    \
        const void *in, ferry_detail_type in_type, ferry_detail_offsets offsets, size_t n,         \
        size_t segments, ferry_op op, ferry_segments_options options) {                            \
        return by_segment(form, queue, out, out_type, in, in_type, offsets, n, segments, op,       \
                          options);                                                                \
    }                                                                                              \
    DEFINE_SEGMENTED(ferry_segmented_reduce, suffix, type)                                         \
    DEFINE_SEGMENTED(ferry_segmented_scan_inclusive, suffix, type)                                 \
    DEFINE_SEGMENTED(ferry_segmented_scan_exclusive, suffix, type)

EACH_OUTPUT(DEFINE_SEGMENTS)
