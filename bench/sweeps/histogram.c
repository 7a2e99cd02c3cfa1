/* Shapes for ferry/detail/arch/tuning/histogram.h, on 256 bins of u32 values. */
#include "bench/families/histogram/histogram.h"

#include <ferry/ferry.h>

#define TOP_BYTE(x) ((x) >> 24)

#define FERRY_NAME count_as_tuned
#define FERRY_TYPE uint32_t
#define FERRY_BIN TOP_BYTE
#include <ferry/algo/histogram.h>

static const struct shape {
    const char *name;
    uint32_t threads, groups_per_unit, copies;
} shapes[] = {
    {"256 x 4, 8 copies", 256, 4, 8},   {"256 x 8, 8 copies", 256, 8, 8},
    {"512 x 2, 1 copy", 512, 2, 1},     {"512 x 2, 8 copies", 512, 2, 8},
    {"512 x 2, 32 copies", 512, 2, 32}, {"512 x 3, 8 copies", 512, 3, 8},
    {"512 x 4, 8 copies", 512, 4, 8},   {"512 x 16, 8 copies", 512, 16, 8},
    {"1024 x 1, 8 copies", 1024, 1, 8}, {"1024 x 2, 8 copies", 1024, 2, 8},
};

/* Only the host reads these two, so they need no instances of their own. */
static struct shape present;
#undef FERRY_DETAIL_HISTOGRAM_GROUPS_PER_UNIT
#define FERRY_DETAIL_HISTOGRAM_GROUPS_PER_UNIT present.groups_per_unit
#undef FERRY_DETAIL_HISTOGRAM_GROUP_COPIES
#define FERRY_DETAIL_HISTOGRAM_GROUP_COPIES present.copies

#undef FERRY_DETAIL_HISTOGRAM_THREADS
#define FERRY_DETAIL_HISTOGRAM_THREADS 256
#define FERRY_NAME count_by_256
#define FERRY_TYPE uint32_t
#define FERRY_BIN TOP_BYTE
#include <ferry/algo/histogram.h>

#undef FERRY_DETAIL_HISTOGRAM_THREADS
#define FERRY_DETAIL_HISTOGRAM_THREADS 512
#define FERRY_NAME count_by_512
#define FERRY_TYPE uint32_t
#define FERRY_BIN TOP_BYTE
#include <ferry/algo/histogram.h>

#undef FERRY_DETAIL_HISTOGRAM_THREADS
#define FERRY_DETAIL_HISTOGRAM_THREADS 1024
#define FERRY_NAME count_by_1024
#define FERRY_TYPE uint32_t
#define FERRY_BIN TOP_BYTE
#include <ferry/algo/histogram.h>

static void run_shape(bench_call *call) {
    static __typeof__(count_by_256) *const instances[] = {count_by_256, count_by_512,
                                                          count_by_1024};
    const histogram_problem *p = call->problem;
    present = shapes[call->variant];
    call->variant_name = present.name;
    bench_require(instances[present.threads / 512](call->queue, p->counts, p->in, p->n, p->bins));
}

static void run_as_tuned(bench_call *call) {
    const histogram_problem *p = call->problem;
    bench_require(count_as_tuned(call->queue, p->counts, p->in, p->n, p->bins));
}

static void sweep(bench_session *session, const bench_case *self) {
    enum { bins = 256 };
    uint64_t expected[bins] = {0};
    bench_input in = bench_random(session, BENCH_U32, self->size, 0);
    for (size_t i = 0; i < self->size; i++) {
        expected[TOP_BYTE(((const uint32_t *)in.host)[i])]++;
    }
    histogram_problem problem = {BENCH_U32,  bench_device_array(session, bins, sizeof(uint64_t)),
                                 in.device,  NULL,
                                 self->size, bins};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = run_as_tuned,
        .peers = {{"shapes", BENCH_FERRY, run_shape, .variants = BENCH_COUNT(shapes)}},
        .outputs = {{problem.counts, expected, bins, BENCH_U64, 0}},
        .bytes = self->size * sizeof(uint32_t),
    };
    bench_compare(session, &comparison);
}

static const bench_case cases[] = {
    {"tune/histogram", sweep, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(28), 100003, BENCH_UNJUDGED},
    {"tune/histogram", sweep, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(24), 4099, BENCH_UNJUDGED},
    {"tune/histogram", sweep, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(20), 1025, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
