#include "columns.h"
#include "cuda_peer.cuh"

namespace {
__global__ void scatter_add(double *out, const double *__restrict__ in,
                            const int32_t *__restrict__ indices, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        atomicAdd(&out[indices[i]], in[i]);
    }
}
} // namespace

void scatter_add_cuda(bench_call *call) {
    static const char *const names[scatter_add_block_sizes] = {"256", "512", "1024"};
    call->variant_name = names[call->variant];
    const auto &p = bench_problem<scatter_add_problem>(call);
    unsigned n = bench_int(p.n), block = 256U << call->variant;
    scatter_add<<<(n + block - 1) / block, block, 0, bench_stream(call)>>>(p.out, p.in, p.indices,
                                                                           n);
    bench_cuda_require(cudaGetLastError());
}
