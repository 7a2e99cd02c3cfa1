#include "total.h"

void total_openmp(bench_call *call) {
    const total_problem *p = call->problem;
    const double *x = p->mapped;
    int n = (int)p->n;
    for (size_t repeat = 0; repeat < p->repeats; repeat++) {
        double total = 0;
#pragma omp target teams distribute parallel for reduction(+ : total) device(call->omp_device)
        for (int i = 0; i < n; i++) {
            total += x[i];
        }
        p->totals[repeat] = total;
    }
}
