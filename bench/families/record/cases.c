/* Recording a graph whose steps each have an array of their own, and replaying it once. The time of
 * a step should not depend on their number. */
#include "bench.h"

#include <ferry/ferry.h>

typedef struct record_problem {
    uint32_t **arrays;
    uint32_t *last;
    size_t count;
} record_problem;

static inline void pass_on(ferry_item it, uint32_t *to, const uint32_t *from) {
    (void)it;
    *to = from != NULL ? *from + 1 : 0;
}
FERRY_KERNEL(pass_on, uint32_t *, const uint32_t *);

static void record_ferry(bench_call *call) {
    const record_problem *p = call->problem;
    bench_require(ferry_graph_begin(call->queue));
    for (size_t i = 0; i <= p->count; i++) {
        bench_require(pass_on_launch(call->queue, ferry_range_1d(1),
                                     i < p->count ? p->arrays[i] : p->last,
                                     i > 0 ? p->arrays[i - 1] : NULL));
    }
    ferry_graph *graph = ferry_graph_end(call->queue);
    bench_require(graph != NULL ? ferry_graph_replay(call->queue, graph) : ferry_last_status());
    ferry_graph_destroy(graph);
}

static void run(bench_session *session, const bench_case *self) {
    ferry_queue *queue = bench_queue(session, 0);
    record_problem problem = {
        (uint32_t **)bench_host_array(session, self->size, sizeof(uint32_t *)),
        bench_device_array(session, 1, sizeof(uint32_t)), self->size};
    for (size_t i = 0; i < problem.count; i++) {
        problem.arrays[i] = ferry_alloc(queue, 1, sizeof(uint32_t));
        bench_require(problem.arrays[i] != NULL ? FERRY_OK : ferry_last_status());
    }
    const uint32_t expected = (uint32_t)problem.count;
    bench_compare(session,
                  &(bench_comparison){.problem = &problem,
                                      .ferry = record_ferry,
                                      .outputs = {{problem.last, &expected, 1, BENCH_U32, 0}},
                                      .operations = problem.count,
                                      .queue = queue});
    for (size_t i = 0; i < problem.count; i++) {
        bench_require(ferry_free(queue, problem.arrays[i]));
    }
}

static const bench_case cases[] = {
    {"record/each-of", run, BENCH_U32, BENCH_ON_GPU | BENCH_ON_CPU, 5000, 20, BENCH_UNJUDGED},
    {"record/each-of", run, BENCH_U32, BENCH_ON_GPU | BENCH_ON_CPU, 50000, 200, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
