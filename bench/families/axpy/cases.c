#include "axpy.h"

#include <math.h>

static size_t chain_length(const bench_case *self) {
    return self->size == self->quick_size ? 5 : 1000;
}

static void compare(bench_session *session, const bench_case *self, axpy_problem problem,
                    bench_function ferry, const char *peer_name, bench_function peer) {
    bench_comparison comparison = axpy_set_up(session, &problem);
    comparison.ferry = ferry;
    comparison.peers[0] = (bench_peer){peer_name, BENCH_CUDA_STREAM, peer, self->target,
                                       .variants = axpy_block_shapes};
    /* CUB is made for arrays that are too large for the cache. */
    if (problem.steps == 1) {
        comparison.peers[1] =
            (bench_peer){"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(axpy_cub), .target = self->target};
    }
    bench_compare(session, &comparison);
}

static void run_token(bench_session *session, const bench_case *self) {
    axpy_problem problem = {.n = self->size, .steps = chain_length(self)};
    compare(session, self, problem, axpy_with_token, "CUDA", BENCH_CUDA(axpy_cuda));
}

static void replay_with_token(bench_call *call) {
    bench_replay(call, axpy_with_token);
}

static void run_graph(bench_session *session, const bench_case *self) {
    axpy_problem problem = {.n = self->size, .steps = chain_length(self)};
    compare(session, self, problem, replay_with_token, "CUDA graph", BENCH_CUDA(axpy_cuda_graph));
}

static void compare_kernels(bench_session *session, const bench_case *self, bench_function ferry,
                            bench_peer plain, bench_peer early) {
    axpy_problem problem = {.n = self->size, .steps = chain_length(self)};
    bench_comparison comparison = axpy_set_up(session, &problem);
    comparison.ferry = ferry;
    plain.target = self->target;
    plain.variants = axpy_block_shapes;
    early.variants = 2 * axpy_block_shapes;
    comparison.peers[0] = plain;
    comparison.peers[1] = early;
    bench_compare(session, &comparison);
}

static void run_kernels(bench_session *session, const bench_case *self) {
    compare_kernels(
        session, self, axpy_with_kernel,
        (bench_peer){"CUDA", BENCH_CUDA_STREAM, .run = BENCH_CUDA(axpy_cuda)},
        (bench_peer){"CUDA with PDL", BENCH_CUDA_STREAM, .run = BENCH_CUDA(axpy_cuda_early)});
}

static void replay_kernels(bench_call *call) {
    bench_replay(call, axpy_with_kernel);
}

static void run_kernel_graph(bench_session *session, const bench_case *self) {
    compare_kernels(
        session, self, replay_kernels,
        (bench_peer){"CUDA graph", BENCH_CUDA_STREAM, .run = BENCH_CUDA(axpy_cuda_graph)},
        (bench_peer){"CUDA graph with PDL", BENCH_CUDA_STREAM,
                     .run = BENCH_CUDA(axpy_cuda_early_graph)});
}

static void run_table(bench_session *session, const bench_case *self) {
    /* Powers of two, which keep the products exact. */
    float table[axpy_table_length];
    for (int i = 0; i < axpy_table_length; i++) {
        table[i] = ldexpf(i % 2 == 0 ? 1 : -1, -(i / 2));
    }
    axpy_problem problem = {.table = table, .n = self->size, .steps = chain_length(self)};
    compare(session, self, problem, axpy_with_table, "CUDA", BENCH_CUDA(axpy_cuda));
}

/* There are many in a run, so that the harness's own wait does not count against each. */
static void run_blocking(bench_session *session, const bench_case *self) {
    axpy_problem problem = {.n = self->size, .steps = chain_length(self)};
    compare(session, self, problem, axpy_blocking, "CUDA", BENCH_CUDA(axpy_cuda_blocking));
}

static void run_large(bench_session *session, const bench_case *self) {
    axpy_problem problem = {.n = self->size, .steps = 1};
    compare(session, self, problem, axpy_blocking, "CUDA", BENCH_CUDA(axpy_cuda));
}

enum { small = 65536, quick_small = 1003, quick = 100003 };

static const bench_case cases[] = {
    {"chain/axpy", run_kernels, BENCH_F32, BENCH_ON_GPU, small, quick_small, BENCH_SPEED(1.05)},
    {"chain/axpy/graph", run_kernel_graph, BENCH_F32, BENCH_ON_GPU, small, quick_small,
     BENCH_SPEED(1.15)},
    {"loops/axpy/token", run_token, BENCH_F32, BENCH_ON_GPU, small, quick_small, BENCH_SPEED(0.9)},
    {"loops/axpy/graph", run_graph, BENCH_F32, BENCH_ON_GPU, small, quick_small, BENCH_SPEED(0.8)},
    {"loops/axpy/table", run_table, BENCH_F32, BENCH_ON_GPU, small, quick_small, BENCH_SPEED(0.9)},
    {"loops/axpy/blocking", run_blocking, BENCH_F32, BENCH_ON_GPU, small, quick_small,
     BENCH_SPEED(0.9)},
    {"loops/axpy/blocking", run_large, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), quick,
     BENCH_SPEED(0.93)},
    {"loops/axpy/token", run_token, BENCH_F32, BENCH_ON_CPU, small, quick_small, BENCH_UNJUDGED},
    {"loops/axpy/graph", run_graph, BENCH_F32, BENCH_ON_CPU, small, quick_small, BENCH_UNJUDGED},
    {"loops/axpy/table", run_table, BENCH_F32, BENCH_ON_CPU, small, quick_small, BENCH_UNJUDGED},
    {"loops/axpy/blocking", run_blocking, BENCH_F32, BENCH_ON_CPU, small, quick_small,
     BENCH_UNJUDGED},
    {"loops/axpy/blocking", run_large, BENCH_F32, BENCH_ON_CPU, BENCH_POW2(24), quick,
     BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
