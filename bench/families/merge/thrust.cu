// Thrust's OpenMP back end, on the host's threads.
#include "cuda_peer.cuh"
#include "merge.h"

#include <thrust/merge.h>
#include <thrust/sort.h>
#include <thrust/system/omp/execution_policy.h>

namespace {
// A comparison of the user's, as Ferry's template takes. Thrust's own would select a radix sort.
struct ascending {
    __host__ __device__ bool operator()(uint32_t a, uint32_t b) const {
        return a < b;
    }
};
} // namespace

void merge_thrust(bench_call *call) {
    const auto &p = bench_problem<merge_problem>(call);
    const uint32_t *b = p.keys_in + p.a_count;
    if (p.values_in == nullptr) {
        thrust::merge(thrust::omp::par, p.keys_in, b, b, p.keys_in + p.n, p.keys_out);
    } else {
        thrust::merge_by_key(thrust::omp::par, p.keys_in, b, b, p.keys_in + p.n, p.values_in,
                             p.values_in + p.a_count, p.keys_out, p.values_out);
    }
}

void merge_sort_thrust(bench_call *call) {
    const auto &p = bench_problem<merge_problem>(call);
    if (p.values_in == nullptr) {
        thrust::stable_sort(thrust::omp::par, p.keys_out, p.keys_out + p.n, ascending{});
    } else {
        thrust::stable_sort_by_key(thrust::omp::par, p.keys_out, p.keys_out + p.n, p.values_out,
                                   ascending{});
    }
}
