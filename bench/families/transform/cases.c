#include "transform.h"

#include <ferry/ferry.h>

typedef struct triad_inputs {
    const float *b, *c;
    float scale;
} triad_inputs;

static inline float triad_at(size_t i, triad_inputs in) {
    return in.b[i] + in.scale * in.c[i];
}

#define FERRY_NAME triad
#define FERRY_TYPE float
#define FERRY_CONTEXT triad_inputs
#define FERRY_INDEX_FUNCTION triad_at
#include <ferry/algo/transform.h>

static void triad_ferry(bench_call *call) {
    const triad_problem *p = call->problem;
    bench_require(triad(call->queue, p->a, (triad_inputs){p->b, p->c, p->scale}, p->n));
}

static inline void triad_kernel(ferry_item it, float *a, const float *b, const float *c,
                                float scale) {
    size_t i = ferry_global_id(it, 0);
    a[i] = b[i] + scale * c[i];
}
FERRY_KERNEL(triad_kernel, float *, const float *, const float *, float);

static void triad_by_kernel(bench_call *call) {
    const triad_problem *p = call->problem;
    bench_require(
        triad_kernel_launch(call->queue, ferry_range_1d(p->n), p->a, p->b, p->c, p->scale));
}

static void compare(bench_session *session, const bench_case *self, bench_function ferry) {
    const float scale = 3;
    size_t n = self->size;
    bench_input b = bench_random(session, BENCH_F32, n, 0);
    bench_input c = bench_random(session, BENCH_F32, n, 1);
    triad_problem problem = {bench_device_array(session, n, sizeof(float)), b.device, c.device,
                             scale, n};

    float *expected = bench_host_array(session, n, sizeof *expected);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        expected[i] = ((const float *)b.host)[i] + scale * ((const float *)c.host)[i];
    }
    double fused_rounding = (1 + scale) * FLT_EPSILON;

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(triad_cub), .target = self->target},
                  BENCH_TARGET_LOOP("OpenMP target", triad_openmp_target),
                  {"OpenMP simd", BENCH_HOST_THREADS, triad_openmp_simd, .target = self->target}},
        .outputs = {{problem.a, expected, n, BENCH_F32, fused_rounding}},
        .bytes = 3 * n * sizeof(float),
    };
    bench_compare(session, &comparison);
}

static void run_triad(bench_session *session, const bench_case *self) {
    compare(session, self, triad_ferry);
}

static void run_kernel(bench_session *session, const bench_case *self) {
    compare(session, self, triad_by_kernel);
}

enum { quick = 100003 };

static const bench_case cases[] = {
    {"triad/f32", run_triad, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_TIME(1.03)},
    {"triad/kernel/f32", run_kernel, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), quick,
     BENCH_SPEED(0.97)},
    {"triad/f32", run_triad, BENCH_F32, BENCH_ON_CPU, BENCH_POW2(26), quick, BENCH_SPEED(0.95)},
    /* From where the launch takes all the time, towards where memory does. */
    {"sweep/triad/f32", run_triad, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(10), 1, BENCH_TIME(1.03)},
    {"sweep/triad/f32", run_triad, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(16), 33, BENCH_TIME(1.03)},
    {"sweep/triad/f32", run_triad, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(20), 1025, BENCH_TIME(1.03)},
    {"sweep/triad/f32", run_triad, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(24), 4099, BENCH_TIME(1.03)},
};
BENCH_FAMILY(cases);
