/* Shapes of the exact sum of doubles: threads, bytes for each, and groups for each unit. */
#include "against_tuned.h"

#include <ferry/detail/arch/tuning/exact.h>
#include <ferry/exact.h>

#undef FERRY_DETAIL_EXACT_THREADS
#define FERRY_DETAIL_EXACT_THREADS FERRY_DETAIL_NAMED(_threads)
#undef FERRY_DETAIL_EXACT_THREAD_BYTES
#define FERRY_DETAIL_EXACT_THREAD_BYTES FERRY_DETAIL_NAMED(_thread_bytes)
#undef FERRY_DETAIL_EXACT_GROUPS_PER_UNIT
#define FERRY_DETAIL_EXACT_GROUPS_PER_UNIT FERRY_DETAIL_NAMED(_groups_per_unit)

#define SHAPES(apply)                                                                              \
    apply(shape_256_64_5, 256, 64, 5) apply(shape_256_64_8, 256, 64, 8)                            \
        apply(shape_256_128_4, 256, 128, 4) apply(shape_512_64_2, 512, 64, 2)                      \
            apply(shape_512_64_3, 512, 64, 3) apply(shape_256_32_8, 256, 32, 8)
#define DECLARE_SHAPE(name, threads, thread_bytes, groups_per_unit)                                \
    enum {                                                                                         \
        name##_threads = (threads),                                                                \
        name##_thread_bytes = (thread_bytes),                                                      \
        name##_groups_per_unit = (groups_per_unit)                                                 \
    };
SHAPES(DECLARE_SHAPE)

#define FERRY_NAME shape_256_64_5
#define FERRY_TYPE double
#define EXACT_FACTORS 1
#include "offload/exact/instance.h"

#define FERRY_NAME shape_256_64_8
#define FERRY_TYPE double
#define EXACT_FACTORS 1
#include "offload/exact/instance.h"

#define FERRY_NAME shape_256_128_4
#define FERRY_TYPE double
#define EXACT_FACTORS 1
#include "offload/exact/instance.h"

#define FERRY_NAME shape_512_64_2
#define FERRY_TYPE double
#define EXACT_FACTORS 1
#include "offload/exact/instance.h"

#define FERRY_NAME shape_512_64_3
#define FERRY_TYPE double
#define EXACT_FACTORS 1
#include "offload/exact/instance.h"

#define FERRY_NAME shape_256_32_8
#define FERRY_TYPE double
#define EXACT_FACTORS 1
#include "offload/exact/instance.h"

static void sum_in_shape(bench_call *call) {
#define ENTRY(name, ...) name,
    static void (*const launches[])(ferry_detail_builder *, exact_job) = {SHAPES(ENTRY)};
    const sweep_problem *p = call->problem;
    double *out = p->out;
    const double *in = p->in;
    SWEEP_NAME_VARIANT(call, SHAPES);
    exact_request request = {.call = call->variant_name,
                             .out = FERRY_DETAIL_ARRAY(out),
                             .x = FERRY_DETAIL_ARRAY(in),
                             .n = p->n,
                             .add_launch = launches[call->variant]};
    bench_require(ferry_enqueue_exact(call->queue, &request));
}

static void sum_as_tuned(bench_call *call) {
    const sweep_problem *p = call->problem;
    bench_require(ferry_sum_exact_f64(call->queue, p->out, p->in, p->n));
}

static void run(bench_session *session, const bench_case *self) {
    sweep_against_tuned(session, sweep_problem_for(session, self, 1), sum_as_tuned, sum_in_shape,
                        SWEEP_COUNT(SHAPES));
}

static const bench_case cases[] = {
    {"shapes/exact/f64", run, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(28), 100003, BENCH_UNJUDGED}};
BENCH_FAMILY(cases);
