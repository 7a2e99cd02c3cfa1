#include "chain.h"

void chain_openmp_nowait(bench_call *call) {
    const chain_problem *p = call->problem;
    uint32_t *counter = chain_counter(call);
    char order = 0;
    for (size_t i = 0; i < p->length; i++) {
#pragma omp target nowait depend(inout : order) device(call -> omp_device) is_device_ptr(counter)
        if (counter != NULL) {
            ++*counter;
        }
    }
#pragma omp taskwait
}

void chain_openmp_blocking(bench_call *call) {
    uint32_t *counter = chain_counter(call);
    for (size_t left = ((const chain_problem *)call->problem)->length; left > 0; left--) {
#pragma omp target device(call->omp_device) is_device_ptr(counter)
        if (counter != NULL) {
            ++*counter;
        }
    }
}
