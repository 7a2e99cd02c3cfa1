#include "cuda_peer.cuh"
#include "indexed.h"

#include <cub/device/device_adjacent_difference.cuh>
#include <thrust/binary_search.h>
#include <thrust/gather.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/system/cuda/execution_policy.h>

namespace {
template <typename Count> void difference(bench_call *call, Count n) {
    const auto &p = bench_problem<indexed_problem>(call);
    auto *out = static_cast<uint32_t *>(p.out);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        return p.work == INDEXED_DIFFERENCE_IN_PLACE
                   ? cub::DeviceAdjacentDifference::SubtractLeft(
                         scratch, bytes, out, n, cuda::std::minus<>{}, bench_stream(call))
                   : cub::DeviceAdjacentDifference::SubtractLeftCopy(
                         scratch, bytes, p.in, out, n, cuda::std::minus<>{}, bench_stream(call));
    });
}

template <typename Policy> void with_thrust(Policy policy, const indexed_problem &p) {
    auto *out = static_cast<uint32_t *>(p.out);
    auto *positions = static_cast<size_t *>(p.out);
    if (p.work == INDEXED_GATHER) {
        thrust::gather(policy, p.keys, p.keys + p.n, p.in, out);
    } else if (p.work == INDEXED_SCATTER) {
        thrust::scatter(policy, p.in, p.in + p.n, p.keys, out);
    } else if (p.work == INDEXED_IOTA) {
        thrust::sequence(policy, out, out + p.n, 5U, 3U);
    } else if (p.work == INDEXED_LOWER_BOUND) {
        thrust::lower_bound(policy, p.in, p.in + p.in_count, p.keys, p.keys + p.n, positions);
    } else {
        thrust::upper_bound(policy, p.in, p.in + p.in_count, p.keys, p.keys + p.n, positions);
    }
}
} // namespace

void difference_cub(bench_call *call) {
    size_t n = bench_problem<indexed_problem>(call).n;
    call->variant_name = call->variant == 0 ? "32-bit count" : "64-bit count";
    if (call->variant == 0) {
        difference(call, bench_int(n));
    } else {
        difference(call, n);
    }
}

void indexed_thrust_cuda(bench_call *call) {
    with_thrust(thrust::cuda::par_nosync.on(bench_stream(call)),
                bench_problem<indexed_problem>(call));
}
