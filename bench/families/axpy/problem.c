#include "axpy.h"

#include <ferry/copy.h>

static void restart(bench_call *call) {
    const axpy_problem *p = call->problem;
    bench_require(ferry_copy(call->queue, p->device.y, p->start, p->n * sizeof(float)));
}

static const float *step_on_host(bench_session *session, const axpy_problem *p, const float *x,
                                 const float *start) {
    float *y = bench_host_array(session, p->n, sizeof *y);
#pragma omp parallel for
    for (size_t i = 0; i < p->n; i++) {
        float term = (p->table == NULL ? p->a : p->table[i % axpy_table_length]) * x[i];
        float value = start[i];
        for (size_t step = 0; step < p->steps; step++) {
            value += term;
        }
        y[i] = value;
    }
    return y;
}

bench_comparison axpy_set_up(bench_session *session, axpy_problem *p) {
    size_t bytes = p->n * sizeof(float);
    bench_input x = bench_random(session, BENCH_F32, p->n, 0);
    bench_input start = bench_random(session, BENCH_F32, p->n, 1);
    p->device = (axpy_arrays){bench_device_array(session, p->n, sizeof(float)), x.device};
    p->mapped = (axpy_arrays){bench_map(session, p->device.y, bytes),
                              bench_map(session, p->device.x, bytes)};
    p->start = start.device;
    /* With a power of two, a fused multiply-add gives the same bits as the host. */
    p->a = 0.5f;
    const float *expected = step_on_host(session, p, x.host, start.host);
    return (bench_comparison){.problem = p,
                              .outputs = {{p->device.y, expected, p->n, BENCH_F32, 0}},
                              .prepare = restart,
                              .bytes = 3 * bytes * p->steps,
                              .operations = p->steps};
}
