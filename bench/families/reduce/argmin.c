#include "reduce.h"

#include <ferry/reduce.h>

static void argmin_ferry(bench_call *call) {
    const reduce_problem *p = call->problem;
    size_t *index = p->result;
    bench_require(ferry_argmin_f32(call->queue, index, (void *)(index + 1), p->x, p->n));
}

static void run_argmin(bench_session *session, const bench_case *self) {
    bench_input x = bench_random(session, BENCH_F32, self->size, 0);
    const float *host = x.host;
    size_t first = 0;
    for (size_t i = 1; i < self->size; i++) {
        first = host[i] < host[first] ? i : first;
    }
    size_t *result = bench_device_array(session, 2, sizeof *result);
    reduce_problem problem = {BENCH_F32, result, x.device, NULL, self->size};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = argmin_ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(argmin_cub), .target = self->target}},
        .outputs = {{result, &first, 1, BENCH_U64, 0}, {result + 1, host + first, 1, BENCH_F32, 0}},
        .bytes = self->size * sizeof *host,
    };
    bench_compare(session, &comparison);
}

static const bench_case argmin_cases[] = {
    {"argmin/f32", run_argmin, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), 100003, BENCH_SPEED(1.0)},
};
BENCH_FAMILY(argmin_cases);
