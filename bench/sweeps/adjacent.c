/* Shapes of the adjacent difference: threads, and loads for each. */
#include "against_tuned.h"

#include <ferry/detail/arch/tuning/adjacent.h>

#undef FERRY_DETAIL_ADJACENT_THREADS
#define FERRY_DETAIL_ADJACENT_THREADS FERRY_DETAIL_NAMED(_threads)
#undef FERRY_DETAIL_ADJACENT_LOADS
#define FERRY_DETAIL_ADJACENT_LOADS FERRY_DETAIL_NAMED(_loads)

#define SHAPES(apply)                                                                              \
    apply(shape_128_2, 128, 2) apply(shape_256_1, 256, 1) apply(shape_256_4, 256, 4)
#define DECLARE_SHAPE(name, threads, loads)                                                        \
    enum { name##_threads = (threads), name##_loads = (loads) };
SHAPES(DECLARE_SHAPE)

#define FERRY_NAME shape_128_2
#define FERRY_TYPE uint32_t
#include <ferry/algo/adjacent.h>

#define FERRY_NAME shape_256_1
#define FERRY_TYPE uint32_t
#include <ferry/algo/adjacent.h>

#define FERRY_NAME shape_256_4
#define FERRY_TYPE uint32_t
#include <ferry/algo/adjacent.h>

static void subtract_in_shape(bench_call *call) {
#define ENTRY(name, ...) name,
    static __typeof__(ferry_adjacent_difference_u32) *const shapes[] = {SHAPES(ENTRY)};
    const sweep_problem *p = call->problem;
    SWEEP_NAME_VARIANT(call, SHAPES);
    bench_require(shapes[call->variant](call->queue, p->out, p->in, p->n));
}

static void subtract_as_tuned(bench_call *call) {
    const sweep_problem *p = call->problem;
    bench_require(ferry_adjacent_difference_u32(call->queue, p->out, p->in, p->n));
}

static void run(bench_session *session, const bench_case *self) {
    sweep_against_tuned(session, sweep_problem_for(session, self, self->size), subtract_as_tuned,
                        subtract_in_shape, SWEEP_COUNT(SHAPES));
}

static const bench_case cases[] = {
    {"shapes/adjacent/u32", run, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(26), 100003, BENCH_UNJUDGED}};
BENCH_FAMILY(cases);
