/* The instance of the scan engine for an accumulator of ACCUMULATOR_BITS, and its function `run`.
 * IS_FLOAT is 0 or 1. EACH_OUTPUT lists the types that it writes. */
#include "scan/host.h"

#include <ferry/detail/algo/scan/plan.h>

#if IS_FLOAT && ACCUMULATOR_BITS == 32
#define ACCUMULATOR float
#define EACH_OUTPUT(apply) apply(f32, float)
#elif IS_FLOAT
#define ACCUMULATOR double
#define EACH_OUTPUT(apply) apply(f64, double)
#elif ACCUMULATOR_BITS == 32
#define ACCUMULATOR uint32_t
#define EACH_OUTPUT(apply)                                                                         \
    apply(i8, int8_t) apply(i16, int16_t) apply(i32, int32_t) apply(u8, uint8_t)                   \
        apply(u16, uint16_t) apply(u32, uint32_t)
#else
#define ACCUMULATOR uint64_t
#define EACH_OUTPUT(apply) apply(i64, int64_t) apply(u64, uint64_t)
#endif

#define FERRY_TYPE ACCUMULATOR
#define FERRY_DETAIL_SCAN_ACCESS "scan/builtin_access.h"
#include <ferry/detail/algo/scan/instance.h>

static ferry_status run(FERRY_DETAIL_MY(enqueuer) * enqueue, ferry_builtin_scan *scan, void *out,
                        const void *in) {
    scan->call.out = ferry_typed_array("out", out, scan->out);
    scan->call.in = ferry_typed_array("in", in, scan->in);
    FERRY_DETAIL_JOB job = {0};
    ferry_detail_builder builder;
    uint64_t initial_bits = 0;
    ferry_status status = ferry_begin_scan(&builder, &job.plan, &initial_bits, scan);
    __builtin_memcpy(&job.initial, &initial_bits, sizeof job.initial);
    return status != FERRY_OK ? status : enqueue(&builder, &job, &scan->call);
}
