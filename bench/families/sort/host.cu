// The peers on a CPU. They sort in place, so `prepare` has put the keys in the output.
#include "sort.h"

#include <thrust/sort.h>
#include <thrust/system/omp/execution_policy.h>

#include <parallel/algorithm>

void sort_thrust(bench_call *call) {
    const auto *p = static_cast<const sort_problem *>(call->problem);
    auto *keys = static_cast<uint32_t *>(p->keys_out);
    thrust::sort(thrust::omp::par, keys, keys + p->n);
}

void sort_libstdcxx(bench_call *call) {
    const auto *p = static_cast<const sort_problem *>(call->problem);
    auto *keys = static_cast<uint32_t *>(p->keys_out);
    __gnu_parallel::sort(keys, keys + p->n);
}
