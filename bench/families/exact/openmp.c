#include "exact.h"

void plain_total_openmp(bench_call *call) {
    const exact_problem *p = call->problem;
    const double *x = p->x;
    const double *y = p->y;
    double total = 0;
    if (y == NULL) {
#pragma omp parallel for simd schedule(simd : static) firstprivate(x) reduction(+ : total)
        for (size_t i = 0; i < p->n; i++) {
            total += x[i];
        }
    } else {
#pragma omp parallel for simd schedule(simd : static) firstprivate(x, y) reduction(+ : total)
        for (size_t i = 0; i < p->n; i++) {
            total += x[i] * y[i];
        }
    }
    *(double *)p->result = total;
}
