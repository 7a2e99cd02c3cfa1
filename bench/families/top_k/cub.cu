#include "cuda_peer.cuh"
#include "top_k.h"

#include <cub/device/device_topk.cuh>
#include <cuda/iterator>
#include <cuda/stream>

// The indices are counted, not read, and have 32 bits until they are stored.
void top_k_cub(bench_call *call) {
    namespace execution = cuda::execution;
    const auto &p = bench_problem<top_k_problem>(call);
    cuda::std::execution::env environment{cuda::stream_ref{bench_stream(call)},
                                          execution::require(execution::determinism::not_guaranteed,
                                                             execution::output_ordering::unsorted)};
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        return cub::DeviceTopK::MaxPairs(scratch, bytes, static_cast<const float *>(p.in.device),
                                         p.values, cuda::counting_iterator<uint32_t>(0), p.indices,
                                         bench_int(p.n), bench_int(p.k), environment);
    });
}
