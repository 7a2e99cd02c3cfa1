// One kernel for the whole halo. It reaches pinned memory itself, or leaves that to one copy.
#include "cuda_peer.cuh"
#include "halo.h"

namespace {
const struct {
    const char *direct, *staged;
    unsigned threads, items;
} shapes[halo_block_shapes] = {
    {"128x1", "128x1, staged", 128, 1},
    {"256x1", "256x1, staged", 256, 1},
    {"512x1", "512x1, staged", 512, 1},
    {"256x2", "256x2, staged", 256, 2},
};

template <bool unpacks>
__global__ void move(double *__restrict__ dst, const double *__restrict__ src,
                     const __grid_constant__ halo_layout layout) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < layout.count;
         i += gridDim.x * blockDim.x) {
        halo_move(dst, src, &layout, unpacks, i);
    }
}
} // namespace

void halo_cuda(bench_call *call) {
    const auto &p = bench_problem<halo_problem>(call);
    const auto &shape = shapes[call->variant % halo_block_shapes];
    bool staged = call->variant >= halo_block_shapes;
    call->variant_name = staged ? shape.staged : shape.direct;
    cudaStream_t stream = bench_stream(call);
    size_t bytes = p.layout.count * sizeof(double);
    unsigned blocks = (p.layout.count - 1) / (shape.threads * shape.items) + 1;
    if (p.unpacks) {
        if (staged) {
            bench_cuda_require(
                cudaMemcpyAsync(p.staging, p.src, bytes, cudaMemcpyHostToDevice, stream));
        }
        move<true>
            <<<blocks, shape.threads, 0, stream>>>(p.dst, staged ? p.staging : p.src, p.layout);
    } else {
        move<false>
            <<<blocks, shape.threads, 0, stream>>>(staged ? p.staging : p.dst, p.src, p.layout);
        if (staged) {
            bench_cuda_require(
                cudaMemcpyAsync(p.dst, p.staging, bytes, cudaMemcpyDeviceToHost, stream));
        }
    }
    bench_cuda_require(cudaGetLastError());
}
