/* The steps as Ferry's kernels, one of which reads a `declare target` variable. */
#include "axpy.h"

#include <ferry/ferry.h>

#include <string.h>

static inline void step_by_factor(ferry_item it, float *y, const float *x, float a) {
    size_t i = ferry_global_id(it, 0);
    y[i] += a * x[i];
}
FERRY_KERNEL(step_by_factor, float *, const float *, float);

void axpy_with_kernel(bench_call *call) {
    const axpy_problem *p = call->problem;
    for (size_t step = 0; step < p->steps; step++) {
        bench_require(step_by_factor_launch(call->queue, ferry_range_1d(p->n), p->device.y,
                                            p->device.x, p->a));
    }
}

/* Set at run time, so a kernel that read a second copy of it would give a wrong result. */
#pragma omp begin declare target
float axpy_factors[axpy_table_length];
#pragma omp end declare target

static inline void step_by_table(ferry_item it, float *restrict y, const float *restrict x) {
    size_t i = ferry_global_id(it, 0);
    y[i] += axpy_factors[i % axpy_table_length] * x[i];
}
FERRY_KERNEL(step_by_table, float *, const float *);

void axpy_with_table(bench_call *call) {
    const axpy_problem *p = call->problem;
    if (call->scratch == NULL) {
        call->scratch = memcpy(axpy_factors, p->table, sizeof axpy_factors);
#pragma omp target update to(axpy_factors) device(call -> omp_device)
    }
    for (size_t step = 0; step < p->steps; step++) {
        bench_require(
            step_by_table_launch(call->queue, ferry_range_1d(p->n), p->device.y, p->device.x));
    }
}
