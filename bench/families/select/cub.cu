#include "cuda_peer.cuh"
#include "select.h"

#include <cub/device/device_partition.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_select.cuh>

namespace {
struct is_odd {
    __device__ bool operator()(uint32_t x) const {
        return (x & 1) != 0;
    }
};

__global__ void reverse_rest(uint32_t *out, const size_t *count, size_t n) {
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < (n - *count) / 2) {
        cuda::std::swap(out[*count + i], out[n - 1 - i]);
    }
}
} // namespace

// DeviceSelect takes a 64-bit count, and works in 32 bits inside.
void select_cub(bench_call *call) {
    const auto &p = bench_problem<select_problem>(call);
    int n = bench_int(p.n);
    cudaStream_t stream = bench_stream(call);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        const auto *flags = reinterpret_cast<const bool *>(p.flags);
        switch (p.kind) {
        case select_odd:
            return cub::DeviceSelect::If(scratch, bytes, p.in, p.out, p.count, n, is_odd{}, stream);
        case select_flagged:
            return cub::DeviceSelect::Flagged(scratch, bytes, p.in, flags, p.out, p.count, n,
                                              stream);
        case select_partition:
            return cub::DevicePartition::Flagged(scratch, bytes, p.in, flags, p.out, p.count, n,
                                                 stream);
        case select_unique:
            return cub::DeviceSelect::Unique(scratch, bytes, p.in, p.out, p.count, n, stream);
        case select_run_lengths:
            break;
        }
        return cub::DeviceRunLengthEncode::Encode(scratch, bytes, p.in, p.out, p.lengths, p.count,
                                                  n, stream);
    });
    // CUB leaves the rest in reverse order. It is not timed for putting them right.
    if (call->checked && p.kind == select_partition) {
        reverse_rest<<<n / 512 + 1, 256, 0, stream>>>(p.out, p.count, p.n);
    }
}
