/* Sets the shapes of a sweep against the library's own, whose output they must repeat.
 *
 * A sweep lists them in a macro that calls its argument with each one's name and numbers.
 */
#ifndef BENCH_SWEEPS_AGAINST_TUNED_H
#define BENCH_SWEEPS_AGAINST_TUNED_H

#include "bench.h"

#define SWEEP_LABEL(name, ...) #__VA_ARGS__,
#define SWEEP_COUNT(shapes) BENCH_COUNT(((const char *[]){shapes(SWEEP_LABEL)}))
#define SWEEP_NAME_VARIANT(call, shapes)                                                           \
    ((call)->variant_name = (const char *[]){shapes(SWEEP_LABEL)}[(call)->variant])

typedef struct sweep_problem {
    bench_type type;
    void *out;
    const void *in, *sorted;
    size_t out_count, n;
} sweep_problem;

static inline sweep_problem sweep_problem_for(bench_session *session, const bench_case *self,
                                              size_t out_count) {
    return (sweep_problem){.type = self->type,
                           .out =
                               bench_device_array(session, out_count, bench_type_size(self->type)),
                           .in = bench_random(session, self->type, self->size, 0).device,
                           .out_count = out_count,
                           .n = self->size};
}

static inline void sweep_against_tuned(bench_session *session, sweep_problem problem,
                                       bench_function tuned, bench_function in_shape,
                                       unsigned shapes) {
    size_t size = bench_type_size(problem.type);
    void *expected = bench_host_array(session, problem.out_count, size);
    tuned(&(bench_call){.problem = &problem, .queue = bench_queue(session, FERRY_QUEUE_BLOCKING)});
    bench_copy(session, expected, problem.out, problem.out_count * size);
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = tuned,
        .peers = {{"shape", BENCH_FERRY, in_shape, .variants = shapes}},
        .outputs = {{problem.out, expected, problem.out_count, problem.type, 0}},
    };
    bench_compare(session, &comparison);
}

#endif
