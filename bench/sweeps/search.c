/* Shapes of the binary search: threads, and searches for each. */
#include "against_tuned.h"

#include <ferry/detail/arch/tuning/search.h>
#include <ferry/iota.h>

#undef FERRY_DETAIL_SEARCH_THREADS
#define FERRY_DETAIL_SEARCH_THREADS FERRY_DETAIL_NAMED(_threads)
#undef FERRY_DETAIL_SEARCH_PER_THREAD
#define FERRY_DETAIL_SEARCH_PER_THREAD FERRY_DETAIL_NAMED(_per_thread)

#define SHAPES(apply)                                                                              \
    apply(shape_256_2, 256, 2) apply(shape_256_4, 256, 4) apply(shape_128_1, 128, 1)
#define DECLARE_SHAPE(name, threads, per_thread)                                                   \
    enum { name##_threads = (threads), name##_per_thread = (per_thread) };
SHAPES(DECLARE_SHAPE)

#define FERRY_NAME shape_256_2
#define FERRY_KEY_TYPE uint64_t
#include <ferry/algo/search.h>

#define FERRY_NAME shape_256_4
#define FERRY_KEY_TYPE uint64_t
#include <ferry/algo/search.h>

#define FERRY_NAME shape_128_1
#define FERRY_KEY_TYPE uint64_t
#include <ferry/algo/search.h>

static void search_with(bench_call *call, __typeof__(ferry_lower_bound_u64) *search) {
    const sweep_problem *p = call->problem;
    bench_require(search(call->queue, p->out, p->sorted, p->in, p->n / 3, p->n));
}

static void search_in_shape(bench_call *call) {
#define ENTRY(name, ...) name##_lower_bound,
    static __typeof__(ferry_lower_bound_u64) *const shapes[] = {SHAPES(ENTRY)};
    SWEEP_NAME_VARIANT(call, SHAPES);
    search_with(call, shapes[call->variant]);
}

static void search_as_tuned(bench_call *call) {
    search_with(call, ferry_lower_bound_u64);
}

static void run(bench_session *session, const bench_case *self) {
    sweep_problem problem = sweep_problem_for(session, self, self->size);
    uint64_t *sorted = bench_device_array(session, self->size / 3, sizeof *sorted);
    bench_require(ferry_iota(bench_queue(session, FERRY_QUEUE_BLOCKING), sorted, self->size / 3, 0,
                             UINT64_MAX / (self->size / 3)));
    problem.sorted = sorted;
    sweep_against_tuned(session, problem, search_as_tuned, search_in_shape, SWEEP_COUNT(SHAPES));
}

static const bench_case cases[] = {
    {"shapes/bound/u64", run, BENCH_U64, BENCH_ON_GPU, BENCH_POW2(24), 100003, BENCH_UNJUDGED}};
BENCH_FAMILY(cases);
