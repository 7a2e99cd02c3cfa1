#include "random.h"

#include <ferry/random.h>

static void random_ferry(bench_call *call) {
    const random_problem *p = call->problem;
    bench_require(p->is_normal ? ferry_random_normal(call->queue, p->out, p->n, p->seed, 0)
                               : ferry_random_uniform(call->queue, p->out, p->n, p->seed, 0));
}

static void compare(bench_session *session, const bench_case *self, bool is_normal) {
    const uint64_t seed = 0x243F6A8885A308D3;
    size_t n = self->size;
    random_problem problem = {bench_device_array(session, n, sizeof(float)), n, seed, is_normal};

    float *expected = bench_host_array(session, n, sizeof *expected);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        expected[i] =
            is_normal ? ferry_random_normal_f32_at(seed, i) : ferry_random_uniform_f32_at(seed, i);
    }
    /* Devices round normal numbers differently. */
    double tolerance = is_normal ? 1e-5 : 0;

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = random_ferry,
        .peers = {{"cuRAND", BENCH_CUDA_STREAM, BENCH_CUDA_LIBRARY(random_curand), self->target,
                   .variants = random_orderings, .is_right = random_has_right_moments}},
        .outputs = {{problem.out, expected, n, BENCH_F32, tolerance}},
        .bytes = n * sizeof(float),
    };
    bench_compare(session, &comparison);
}

static void run_uniform(bench_session *session, const bench_case *self) {
    compare(session, self, false);
}

static void run_normal(bench_session *session, const bench_case *self) {
    compare(session, self, true);
}

#define CASE(name, run, devices, exponent, target)                                                 \
    {name, run, BENCH_F32, devices, BENCH_POW2(exponent), 100002, target}

static const bench_case cases[] = {
    CASE("random/uniform/f32", run_uniform, BENCH_ON_GPU, 28, BENCH_SPEED(1.0)),
    CASE("random/normal/f32", run_normal, BENCH_ON_GPU, 28, BENCH_UNJUDGED),
    CASE("random/uniform/f32", run_uniform, BENCH_ON_CPU, 24, BENCH_UNJUDGED),
    CASE("random/normal/f32", run_normal, BENCH_ON_CPU, 24, BENCH_UNJUDGED),
};
BENCH_FAMILY(cases);
