/* The shapes of transform and reduce, for ferry/detail/arch/tuning/streaming.h. */
#include "bench.h"

#include <ferry/detail/algo/common/support.h>
#include <math.h>
#include <stdio.h>

typedef struct problem {
    float *out;
    const float *x, *y;
    size_t n;
} problem;

typedef enum work { SUM, DOT, SCALE, TRIAD } work;

typedef struct shape {
    unsigned threads, loads;
    ferry_status (*run)(ferry_queue *queue, work which, problem p);
} shape;

static const unsigned group_counts[] = {4, 8, 16, 32, 64};
static unsigned groups_per_unit;

#define THREADS 256
#define LOADS 2
#include "streaming_shape.h"
#define THREADS 256
#define LOADS 4
#include "streaming_shape.h"
#define THREADS 256
#define LOADS 8
#include "streaming_shape.h"
#define THREADS 128
#define LOADS 8
#include "streaming_shape.h"

static const shape *const shapes[] = {&shape_256_2, &shape_256_4, &shape_256_8, &shape_128_8};
static work current;

static void run_variant(bench_call *call) {
    static char names[BENCH_COUNT(shapes) * BENCH_COUNT(group_counts)][32];
    const shape *chosen = shapes[call->variant % BENCH_COUNT(shapes)];
    groups_per_unit = group_counts[call->variant / BENCH_COUNT(shapes)];
    if (call->variant_name == NULL) {
        snprintf(names[call->variant], sizeof *names, current <= DOT ? "%ux%u, %u" : "%ux%u",
                 chosen->threads, chosen->loads, groups_per_unit);
        call->variant_name = names[call->variant];
    }
    bench_require(chosen->run(call->queue, current, *(const problem *)call->problem));
}

static void sweep(bench_session *session, const bench_case *self, work which) {
    bool reduces = which <= DOT, reads_two = which == DOT || which == TRIAD;
    size_t n = self->size, results = reduces ? 1 : n;
    bench_input x = bench_random(session, BENCH_F32, n, 0),
                y = bench_random(session, BENCH_F32, n, 1);
    float *expected = bench_host_array(session, results, sizeof *expected);
    double total = 0;
#pragma omp parallel for reduction(+ : total)
    for (size_t i = 0; i < n; i++) {
        float a = ((const float *)x.host)[i], b = ((const float *)y.host)[i];
        total += which == DOT ? a * b : a;
        if (!reduces) {
            expected[i] = which == TRIAD ? a + 2 * b : 2 * a;
        }
    }
    if (reduces) {
        *expected = (float)total;
    }
    problem p = {bench_device_array(session, results, sizeof(float)), x.device, y.device, n};
    current = which;
    bench_comparison comparison = {
        .problem = &p,
        .ferry = run_variant,
        .peers = {{"shape", BENCH_FERRY, run_variant,
                   .variants = BENCH_COUNT(shapes) * (reduces ? BENCH_COUNT(group_counts) : 1)}},
        .outputs = {{p.out, expected, results, BENCH_F32, reduces ? 1e-4 * sqrt((double)n) : 0}},
        .bytes = (1 + (size_t)reads_two + (size_t)!reduces) * n * sizeof(float)};
    bench_compare(session, &comparison);
}

static void sweep_sum(bench_session *session, const bench_case *self) {
    sweep(session, self, SUM);
}

static void sweep_dot(bench_session *session, const bench_case *self) {
    sweep(session, self, DOT);
}

static void sweep_scale(bench_session *session, const bench_case *self) {
    sweep(session, self, SCALE);
}

static void sweep_triad(bench_session *session, const bench_case *self) {
    sweep(session, self, TRIAD);
}

#define CASE(name, run) {name, run, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), 100003, BENCH_UNJUDGED}
static const bench_case cases[] = {
    CASE("tune/reduce-array", sweep_sum), CASE("tune/reduce-function", sweep_dot),
    CASE("tune/transform-array", sweep_scale), CASE("tune/transform-function", sweep_triad)};
BENCH_FAMILY(cases);
