#include "heat.h"

#include <examples/heat.h>

#include <string.h>

static void enqueue_steps(bench_call *call) {
    const heat_problem *p = call->problem;
    for (size_t step = 0; step < p->steps; step++) {
        field now = {p->u[step % 2], p->n};
        field next = {p->u[1 - step % 2], p->n};
        bench_require(advance_launch(call->queue, interior(p->n), next, now));
    }
}

static void heat_ferry(bench_call *call) {
    bench_replay(call, enqueue_steps);
}

/* Steps do not write the edges, so both arrays need them. */
static void restart(bench_call *call) {
    const heat_problem *p = call->problem;
    for (size_t i = 0; i < BENCH_COUNT(p->u); i++) {
        bench_require(ferry_copy(call->queue, p->u[i], p->start, p->n * p->n * sizeof(double)));
    }
}

static const double *solve_on_host(bench_session *session, const double *start, size_t n,
                                   size_t steps) {
    double *u[2];
    for (size_t i = 0; i < BENCH_COUNT(u); i++) {
        u[i] =
            memcpy(bench_host_array(session, n * n, sizeof *start), start, n * n * sizeof *start);
    }
    for (size_t step = 0; step < steps; step++) {
        for (size_t y = 1; y < n - 1; y++) {
            for (size_t i = y * n + 1; i < y * n + n - 1; i++) {
                u[1 - step % 2][i] = HEAT_STEP(u[step % 2] + i, (ptrdiff_t)n);
            }
        }
    }
    return u[steps % 2];
}

static void run_heat(bench_session *session, const bench_case *self) {
    const size_t n = 256;
    size_t steps = self->size;
    bench_input start = bench_random(session, BENCH_F64, n * n, 0);
    heat_problem problem = {.start = start.device, .n = n, .steps = steps};
    for (size_t i = 0; i < BENCH_COUNT(problem.u); i++) {
        problem.u[i] = bench_device_array(session, n * n, sizeof(double));
    }
    const double *expected = solve_on_host(session, start.host, n, steps);
    /* A GPU fuses multiply-adds. A step averages, so it does not enlarge earlier errors. */
    double fused_rounding = 2 * (double)steps * DBL_EPSILON;
    /* On a CPU device, a parallel loop in a `nowait` region gets one thread. */
    bench_function nowait = self->devices == BENCH_ON_GPU ? heat_openmp_nowait : NULL;

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = heat_ferry,
        .peers = {{"CUDA graph", BENCH_CUDA_STREAM, BENCH_CUDA(heat_cuda_graph), self->target,
                   .variants = heat_block_shapes},
                  {"CUDA graph with PDL", BENCH_CUDA_STREAM, BENCH_CUDA(heat_cuda_early_graph),
                   .variants = heat_block_shapes},
                  BENCH_TARGET_LOOP("OpenMP target", heat_openmp_target),
                  BENCH_TARGET_LOOP("OpenMP nowait", nowait),
                  {"OpenMP simd", BENCH_HOST_THREADS, .run = heat_openmp_simd}},
        .outputs = {{problem.u[steps % 2], expected, n * n, BENCH_F64, fused_rounding}},
        .prepare = restart,
    };
    bench_compare(session, &comparison);
}

/* A size is the number of steps, which are all in one graph. */
static const bench_case cases[] = {
    {"heat/256x256/steps", run_heat, BENCH_F64, BENCH_ON_GPU, 1000, 7, BENCH_TIME(1.10)},
    {"heat/256x256/steps", run_heat, BENCH_F64, BENCH_ON_CPU, 1000, 7, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
