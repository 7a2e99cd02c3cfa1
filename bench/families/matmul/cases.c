#include "matmul.h"

#include <examples/matmul.h>

_Static_assert(matmul_side == matmul_peer_side && matmul_patch == matmul_peer_patch,
               "the peer must have the example's tile");

static void matmul_ferry(bench_call *call) {
    const matmul_problem *p = call->problem;
    bench_require(matmul(call->queue, p->c, p->a, p->b, p->m, p->n, p->k));
}

/* A thread takes several columns of `c` together, so that it reads `a` from memory less often. */
static void compute_reference(float *restrict c, const float *a, const float *b, size_t n) {
    const size_t together = 16;
#pragma omp parallel for firstprivate(a, b, c, n)
    for (size_t first = 0; first < n; first += together) {
        for (size_t p = 0; p < n; p++) {
            for (size_t col = first; col < first + together && col < n; col++) {
                float factor = b[p + col * n];
#pragma omp simd
                for (size_t row = 0; row < n; row++) {
                    c[row + col * n] = (p == 0 ? 0 : c[row + col * n]) + a[row + p * n] * factor;
                }
            }
        }
    }
}

static void run_matmul(bench_session *session, const bench_case *self) {
    size_t n = self->size;
    bench_input a = bench_random(session, BENCH_F32, n * n, 0);
    bench_input b = bench_random(session, BENCH_F32, n * n, 1);
    matmul_problem problem = {
        bench_device_array(session, n * n, sizeof(float)), a.device, b.device, n, n, n};
    float *expected = bench_host_array(session, n * n, sizeof *expected);
    compute_reference(expected, a.host, b.host, n);
    /* On each side, n roundings of totals near sqrt(n) add up like a random walk. */
    double tolerance = (double)n * FLT_EPSILON;

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = matmul_ferry,
        .peers = {{"CUDA", BENCH_CUDA_STREAM, BENCH_CUDA(matmul_cuda), self->target,
                   .variants = matmul_launch_bounds}},
        .outputs = {{problem.c, expected, n * n, BENCH_F32, tolerance}},
    };
    bench_compare(session, &comparison);
}

/* A size is the side of the square matrices. */
static const bench_case cases[] = {
    {"matmul/f32", run_matmul, BENCH_F32, BENCH_ON_GPU, 4096, 131, BENCH_SPEED(0.95)},
    {"matmul/f32", run_matmul, BENCH_F32, BENCH_ON_CPU, 1000, 131, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
