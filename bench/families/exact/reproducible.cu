// CUB's sum of floats that gives the same bits on every GPU. It is not exact.
#include "cuda_peer.cuh"
#include "exact.h"

#include <cub/device/device_reduce.cuh>
#include <cuda/execution>

namespace {
// This form of the call allocates for itself. Only the first run, which is not timed, pays for it.
struct kept_scratch {
    bench_call *call;

    void *allocate(cuda::stream_ref, size_t bytes, size_t = 0) const {
        if (call->scratch == nullptr) {
            call->scratch = bench_device_array(call->session, bytes, 1);
        }
        return call->scratch;
    }
    void deallocate(cuda::stream_ref, void *, size_t, size_t = 0) const noexcept {}
    void *allocate_sync(size_t bytes, size_t = 0) const {
        return allocate(bench_stream(call), bytes);
    }
    void deallocate_sync(void *, size_t, size_t = 0) const noexcept {}
    bool operator==(const kept_scratch &other) const {
        return call == other.call;
    }
    bool operator!=(const kept_scratch &other) const {
        return call != other.call;
    }
};
} // namespace

void reproducible_sum_cub(bench_call *call) {
    namespace execution = cuda::std::execution;
    const auto &p = bench_problem<exact_problem>(call);
    const auto same_bits = cuda::execution::require(cuda::execution::determinism::gpu_to_gpu);
    using resource = execution::prop<cuda::mr::get_memory_resource_t, kept_scratch>;
    const execution::env<cuda::stream_ref, std::decay_t<decltype(same_bits)>, resource> how{
        cuda::stream_ref{bench_stream(call)}, same_bits, resource{{}, kept_scratch{call}}};
    bench_cuda_require(cub::DeviceReduce::Sum(static_cast<const float *>(p.x),
                                              static_cast<float *>(p.result), bench_int(p.n), how));
    if (call->scratch == nullptr) {
        bench_fail("CUB did not take the scratch that it was offered");
    }
}
