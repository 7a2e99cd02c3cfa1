#include "chain.h"

#include <ferry/ferry.h>

static inline void chain_link(ferry_item it, uint32_t *counter) {
    (void)it;
    if (counter != NULL) {
        ++*counter;
    }
}
FERRY_KERNEL(chain_link, uint32_t *);

static void chain_ferry(bench_call *call) {
    const chain_problem *p = call->problem;
    uint32_t *counter = chain_counter(call);
    for (size_t i = 0; i < p->length; i++) {
        bench_require(chain_link_launch(call->queue, ferry_range_1d(1), counter));
    }
}

static void run_chain(bench_session *session, const bench_case *self) {
    chain_problem problem = {bench_device_array(session, 1, sizeof(uint32_t)), self->size};
    uint32_t *expected = bench_host_array(session, 1, sizeof *expected);
    *expected += (uint32_t)problem.length; /* both counters start out unwritten */

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = chain_ferry,
        .peers = {{"OpenMP nowait", BENCH_OPENMP_TARGET, chain_openmp, .target = self->target},
                  {"CUDA", BENCH_CUDA_STREAM, .run = BENCH_CUDA(chain_cuda)}},
        .outputs = {{problem.counter, expected, 1, BENCH_U32, 0}},
        .operations = problem.length,
    };
    bench_compare(session, &comparison);
}

static const bench_case cases[] = {
    {"chain/each-of", run_chain, BENCH_U32, BENCH_ON_GPU, 1000, 20, BENCH_TIME(1.0)},
    {"chain/each-of", run_chain, BENCH_U32, BENCH_ON_CPU, 1000, 20, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
