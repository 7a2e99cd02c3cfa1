#include "chain.h"

void chain_openmp(bench_call *call) {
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
