#include "chain.h"

#include <ferry/ferry.h>

#include <string.h>

static inline void chain_link(ferry_item it, uint32_t *counter) {
    (void)it;
    if (counter != NULL) {
        ++*counter;
    }
}
FERRY_KERNEL(chain_link, uint32_t *);

static inline void empty_link(ferry_item it) {
    (void)it;
}
FERRY_KERNEL(empty_link);

static void chain_ferry(bench_call *call) {
    const chain_problem *p = call->problem;
    uint32_t *counter = chain_counter(call);
    for (size_t i = 0; i < p->length; i++) {
        bench_require(chain_is_empty(call)
                          ? empty_link_launch(call->queue, ferry_range_1d(1))
                          : chain_link_launch(call->queue, ferry_range_1d(1), counter));
    }
}

static void chain_ferry_graph(bench_call *call) {
    chain_drop_empty_graph(call);
    bench_replay(call, chain_ferry);
}

/* Completes a comparison that has its implementations, and runs it. */
static void compare(bench_session *session, const bench_case *self, bench_comparison comparison) {
    size_t length = self->size;
    chain_problem problem = {bench_device_array(session, 1, sizeof(uint32_t)), length,
                             strstr(self->name, "testing") != NULL};
    uint32_t *expected = bench_host_array(session, 1, sizeof *expected);
    *expected += (uint32_t)length; /* both counters start out unwritten */

    comparison.problem = &problem;
    comparison.outputs[0] = (bench_output){problem.counter, expected, 1, BENCH_U32, 0};
    comparison.operations = length;
    bench_compare(session, &comparison);
}

static void run_on_tasks(bench_session *session, const bench_case *self) {
    bench_comparison comparison = {
        .ferry = chain_ferry,
        .queue = bench_queue(session, FERRY_QUEUE_TASK_ENGINE),
        .peers = {{"OpenMP nowait", BENCH_OPENMP_TARGET, chain_openmp_nowait,
                   .target = self->target},
                  {"CUDA", BENCH_CUDA_STREAM, .run = BENCH_CUDA(chain_cuda)}},
    };
    compare(session, self, comparison);
}

static void run_on_stream(bench_session *session, const bench_case *self) {
    bench_comparison comparison = {
        .ferry = chain_ferry,
        .queue = bench_queue(session, FERRY_QUEUE_STREAM_ENGINE),
        .peers = {{"CUDA", BENCH_CUDA_STREAM, BENCH_CUDA(chain_cuda), .target = self->target},
                  {"OpenMP nowait", BENCH_OPENMP_TARGET, .run = chain_openmp_nowait}},
    };
    compare(session, self, comparison);
}

static void run_as_graph(bench_session *session, const bench_case *self) {
    bench_comparison comparison = {
        .ferry = chain_ferry_graph,
        .peers = {{"CUDA graph", BENCH_CUDA_STREAM, BENCH_CUDA(chain_cuda_graph),
                   .target = self->target}},
    };
    compare(session, self, comparison);
}

static void run_one_launch(bench_session *session, const bench_case *self) {
    bench_comparison comparison = {
        .ferry = chain_ferry,
        .peers = {{"CUDA", BENCH_CUDA_STREAM, BENCH_CUDA(chain_cuda), .target = self->target},
                  {"OpenMP target", BENCH_OPENMP_TARGET, .run = chain_openmp_blocking}},
    };
    compare(session, self, comparison);
}

static const bench_case cases[] = {
    {"chain/tasks/each-of", run_on_tasks, BENCH_U32, BENCH_ON_GPU, 1000, 20, BENCH_TIME(1.0)},
    {"chain/stream/each-of", run_on_stream, BENCH_U32, BENCH_ON_GPU, 1000, 20, BENCH_TIME(1.15)},
    {"chain/graph/each-of", run_as_graph, BENCH_U32, BENCH_ON_GPU, 1000, 20, BENCH_TIME(1.20)},
    {"chain/graph/testing/each-of", run_as_graph, BENCH_U32, BENCH_ON_GPU, 1000, 20,
     BENCH_UNJUDGED},
    {"launch-and-wait", run_one_launch, BENCH_U32, BENCH_ON_GPU, 1, 1, BENCH_TIME(1.10)},
    {"chain/tasks/each-of", run_on_tasks, BENCH_U32, BENCH_ON_CPU, 1000, 20, BENCH_UNJUDGED},
    {"chain/graph/each-of", run_as_graph, BENCH_U32, BENCH_ON_CPU, 1000, 20, BENCH_UNJUDGED},
    {"launch-and-wait", run_one_launch, BENCH_U32, BENCH_ON_CPU, 1, 1, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
