#include "axpy.h"

void axpy_blocking(bench_call *call) {
    const axpy_problem *p = call->problem;
    float *y = p->mapped.y;
    const float *x = p->mapped.x;
    float a = p->a;
    int n = (int)p->n;
    for (size_t step = 0; step < p->steps; step++) {
#pragma omp target teams distribute parallel for device(call->omp_device)
        for (int i = 0; i < n; i++) {
            y[i] += a * x[i];
        }
    }
}

void axpy_with_token(bench_call *call) {
    const axpy_problem *p = call->problem;
    float *y = p->mapped.y;
    const float *x = p->mapped.x;
    float a = p->a;
    int n = (int)p->n;
    int device = call->omp_device; // NOLINT(*.DeadStores): the clause reads it
    char *order = ferry_queue_token(call->queue);
    bench_require(order == NULL ? ferry_last_status() : FERRY_OK);
    for (size_t step = 0; step < p->steps; step++) {
#pragma omp target teams distribute parallel for nowait depend(inout : *order) device(device)
        for (int i = 0; i < n; i++) {
            y[i] += a * x[i];
        }
    }
}
