#include "columns.h"

#include <ferry/copy.h>
#include <ferry/gather.h>

static const int32_t addends_in_sum = 16;

static void scatter_add_ferry(bench_call *call) {
    const scatter_add_problem *p = call->problem;
    bench_require(ferry_scatter_add(call->queue, p->out, p->in, p->indices, p->out_count, p->n));
}

static void clear_sums(bench_call *call) {
    const scatter_add_problem *p = call->problem;
    bench_require(ferry_fill_n(call->queue, p->out, 0, p->out_count));
}

static void compare(bench_session *session, const bench_case *self, size_t window) {
    size_t n = self->size, out_count = (n - 1) / (size_t)addends_in_sum + 1;
    bench_input in = bench_random(session, BENCH_F64, n, 0);
    const double *host = in.host;
    int32_t *indices = columns_permutation(session, n, window);
    double *expected = bench_host_array(session, out_count, sizeof *expected);
    for (size_t i = 0; i < out_count; i++) {
        expected[i] = 0;
    }
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        indices[i] /= addends_in_sum;
#pragma omp atomic
        expected[indices[i]] += host[i];
    }
    double any_order = DBL_EPSILON * addends_in_sum * addends_in_sum;

    scatter_add_problem problem = {.out = bench_device_array(session, out_count, sizeof(double)),
                                   .in = in.device,
                                   .indices = bench_upload(session, indices, n, sizeof *indices),
                                   .out_count = out_count,
                                   .n = n};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = scatter_add_ferry,
        .peers = {{"atomicAdd", BENCH_CUDA_STREAM, BENCH_CUDA(scatter_add_cuda), self->target,
                   .variants = scatter_add_block_sizes}},
        .outputs = {{problem.out, expected, out_count, BENCH_F64, any_order}},
        .prepare = clear_sums,
        .bytes = n * sizeof *indices + (n + 2 * out_count) * sizeof *host,
    };
    bench_compare(session, &comparison);
}

static void run_random(bench_session *session, const bench_case *self) {
    compare(session, self, self->size);
}

static void run_near(bench_session *session, const bench_case *self) {
    compare(session, self, columns_near);
}

#define CASE(name, run, devices, exponent)                                                         \
    {name, run, BENCH_F64, devices, BENCH_POW2(exponent), 20011, BENCH_UNJUDGED}

static const bench_case cases[] = {
    CASE("scatter_add/random/f64", run_random, BENCH_ON_GPU, 26),
    CASE("scatter_add/near/f64", run_near, BENCH_ON_GPU, 26),
    CASE("scatter_add/random/f64", run_random, BENCH_ON_CPU, 22),
    CASE("scatter_add/near/f64", run_near, BENCH_ON_CPU, 22),
};
BENCH_FAMILY(cases);
