/* Shapes for ferry/detail/arch/tuning/scan.h: threads, bytes in a share, and KiB fetched
 * ahead. */
#include "../families/scan/scan.h"

#include <ferry/detail/algo/scan/plan.h>

#define APPLY(macro, ...) macro(__VA_ARGS__)
#define THREADS_OF(threads, bytes) threads
#define BYTES_OF(threads, bytes) bytes
#define NAME_OF(family, threads, bytes) family##_##threads##_##bytes
#define RUN_OF(family, threads, bytes) run_##family##_##threads##_##bytes

/* Only the host reads the distance, so it needs no instances of its own. */
static size_t distance_kib;
static const size_t distances[] = {0, 2048, 4608, 6912, 9216};
#define LABEL(threads, bytes, ahead) #threads " x " #bytes " B, " #ahead " KiB"
#define LABELS_OF(...)                                                                             \
    LABEL(__VA_ARGS__, 0), LABEL(__VA_ARGS__, 2048), LABEL(__VA_ARGS__, 4608),                     \
        LABEL(__VA_ARGS__, 6912), LABEL(__VA_ARGS__, 9216)

#undef FERRY_DETAIL_SCAN_THREADS
#define FERRY_DETAIL_SCAN_THREADS APPLY(THREADS_OF, SHAPE)
#undef FERRY_DETAIL_SCAN_SHARE_BYTES
#define FERRY_DETAIL_SCAN_SHARE_BYTES APPLY(BYTES_OF, SHAPE)
#undef FERRY_DETAIL_SCAN_BY_KEY_THREADS
#define FERRY_DETAIL_SCAN_BY_KEY_THREADS APPLY(THREADS_OF, SHAPE)
#undef FERRY_DETAIL_SCAN_BY_KEY_SHARE_BYTES
#define FERRY_DETAIL_SCAN_BY_KEY_SHARE_BYTES APPLY(BYTES_OF, SHAPE)
#undef FERRY_DETAIL_SCAN_BY_SEGMENT_THREADS
#define FERRY_DETAIL_SCAN_BY_SEGMENT_THREADS APPLY(THREADS_OF, SHAPE)
#undef FERRY_DETAIL_SCAN_BY_SEGMENT_SHARE_BYTES
#define FERRY_DETAIL_SCAN_BY_SEGMENT_SHARE_BYTES APPLY(BYTES_OF, SHAPE)
#undef FERRY_DETAIL_SCAN_AHEAD_KIB
#define FERRY_DETAIL_SCAN_AHEAD_KIB(architecture) distance_kib
#undef FERRY_DETAIL_SCAN_REDUCE_AHEAD_KIB
#define FERRY_DETAIL_SCAN_REDUCE_AHEAD_KIB(architecture) distance_kib
#undef FERRY_DETAIL_SCAN_BY_KEY_AHEAD_KIB
#define FERRY_DETAIL_SCAN_BY_KEY_AHEAD_KIB distance_kib

#define SWEEP(name, algorithm, mean_run, shapes)                                                   \
    static void name##_variant(bench_call *call) {                                                 \
        (shapes)[call->variant / BENCH_COUNT(distances)](call);                                    \
    }                                                                                              \
    static void name(bench_session *session, const bench_case *self) {                             \
        bench_peer peer = {"shapes", BENCH_FERRY, name##_variant,                                  \
                           .variants = BENCH_COUNT(shapes) * BENCH_COUNT(distances)};              \
        scan_compare(session, self, algorithm, mean_run, scan_ferry, peer);                        \
    }

#define ELEMENT uint32_t
#define FAMILY plain
#define TEMPLATE "ferry/algo/scan.h"
#define ENQUEUE(name, queue, p)                                                                    \
    FERRY_DETAIL_JOIN(name, _inclusive)(queue, (p)->out, (p)->in, (p)->n)
#define SHAPE 256, 176
#include "scan_shape.h"
#define SHAPE 128, 176
#include "scan_shape.h"
static const bench_function plain[] = {run_plain_256_176, run_plain_128_176};

#undef FAMILY
#undef ELEMENT
#define ELEMENT uint64_t
#define FAMILY wide
#define SHAPE 256, 176
#include "scan_shape.h"
#define SHAPE 128, 176
#include "scan_shape.h"
#define SHAPE 128, 368
#include "scan_shape.h"
#define SHAPE 256, 112
#include "scan_shape.h"
static const bench_function wide[] = {run_wide_256_176, run_wide_128_176, run_wide_128_368,
                                      run_wide_256_112};

#undef FAMILY
#undef ELEMENT
#undef TEMPLATE
#undef ENQUEUE
#define ELEMENT uint32_t
#define FAMILY keyed
#define TEMPLATE "ferry/algo/by_key.h"
#define KEY uint32_t
#define ENQUEUE(name, queue, p)                                                                    \
    FERRY_DETAIL_JOIN(name, _scan_inclusive)(queue, (p)->out, (p)->keys, (p)->in, (p)->n)
#define SHAPE 128, 208
#include "scan_shape.h"
#define SHAPE 128, 176
#include "scan_shape.h"
#define SHAPE 256, 112
#include "scan_shape.h"
static const bench_function keyed[] = {run_keyed_128_208, run_keyed_128_176, run_keyed_256_112};

#undef FAMILY
#undef TEMPLATE
#undef ENQUEUE
#define FAMILY segmented
#define TEMPLATE "ferry/algo/segments.h"
#undef KEY
#define ENQUEUE(name, queue, p)                                                                    \
    FERRY_DETAIL_JOIN(name, _reduce)(queue, (p)->out, (p)->in, (p)->offsets, (p)->n, (p)->segments)
#define SHAPE 128, 240
#include "scan_shape.h"
#define SHAPE 128, 208
#include "scan_shape.h"
#define SHAPE 256, 176
#include "scan_shape.h"
static const bench_function segmented[] = {run_segmented_128_240, run_segmented_128_208,
                                           run_segmented_256_176};

SWEEP(sweep_scan, SCAN_INCLUSIVE, 0, plain)
SWEEP(sweep_wide_scan, SCAN_INCLUSIVE, 0, wide)
SWEEP(sweep_scan_by_key, SCAN_BY_KEY, 16, keyed)
SWEEP(sweep_short_segments, SEGMENTED_REDUCE, 256, segmented)
SWEEP(sweep_skewed, SEGMENTED_REDUCE, SCAN_SKEWED, segmented)
SWEEP(sweep_segments, SEGMENTED_REDUCE, 16384, segmented)

#define AT(exponent) BENCH_U32, BENCH_ON_GPU, BENCH_POW2(exponent), 20011, BENCH_UNJUDGED

static const bench_case cases[] = {
    {"tune/scan", sweep_scan, AT(10)},
    {"tune/scan", sweep_scan, AT(16)},
    {"tune/scan", sweep_scan, AT(20)},
    {"tune/scan", sweep_scan, AT(24)},
    {"tune/scan", sweep_scan, AT(28)},
    {"tune/scan_by_key", sweep_scan_by_key, AT(28)},
    {"tune/segmented_reduce/256", sweep_short_segments, AT(28)},
    {"tune/segmented_reduce/skewed", sweep_skewed, AT(26)},
    {"tune/segmented_reduce/16384", sweep_segments, AT(28)},
    {"tune/scan/u64", sweep_wide_scan, BENCH_U64, BENCH_ON_GPU, BENCH_POW2(28), 20011,
     BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
