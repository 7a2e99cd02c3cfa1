#include "cuda_peer.cuh"
#include "regions.h"

#include <cub/block/block_reduce.cuh>

namespace {
constexpr int threads = 128;

int blocks_for(size_t items) {
    return bench_int((items + threads - 1) / threads);
}

__global__ void stir(registers_problem p) {
    int i = blockIdx.x * threads + threadIdx.x;
    if (i < p.n) {
        p.out[i] = registers_stir(p.seeds[i], p.rounds);
    }
}

// `Width` neighbouring lanes share a row.
template <int Width> __global__ void multiply_sparse(sparse_problem p) {
    int row = blockIdx.x * (threads / Width) + threadIdx.x / Width, lane = threadIdx.x % Width;
    double sum = 0;
    if (row < p.rows) {
        for (int k = p.starts[row] + lane, end = p.starts[row + 1]; k < end; k += Width) {
            sum += p.values[k] * p.x[p.columns[k]];
        }
    }
    for (int distance = Width / 2; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(~0u, sum, distance, Width);
    }
    if (row < p.rows && lane == 0) {
        p.y[row] = sum;
    }
}

const struct {
    const char *name;
    size_t lanes;
    void (*kernel)(sparse_problem);
} row_widths[sparse_row_widths] = {
    {"1 lane", 1, multiply_sparse<1>},
    {"4 lanes", 4, multiply_sparse<4>},
    {"8 lanes", 8, multiply_sparse<8>},
    {"32 lanes", 32, multiply_sparse<32>},
};

__global__ void multiply_dense(nest_problem p) {
    using reduce = cub::BlockReduce<double, threads>;
    __shared__ reduce::TempStorage storage;
    const double *entries = p.matrix + blockIdx.x * p.columns;
    double share = 0;
    for (int column = threadIdx.x; column < p.columns; column += threads) {
        share += entries[column] * p.x[column];
    }
    double sum = reduce(storage).Sum(share);
    if (threadIdx.x == 0) {
        p.y[blockIdx.x] = sum;
    }
}

__global__ void double_each(double *values, int n) {
    int i = blockIdx.x * threads + threadIdx.x;
    if (i < n) {
        values[i] *= 2;
    }
}
} // namespace

void registers_cuda(bench_call *call) {
    const auto &p = bench_problem<registers_problem>(call);
    stir<<<blocks_for(p.n), threads, 0, bench_stream(call)>>>(p);
    bench_cuda_require(cudaGetLastError());
}

void sparse_cuda(bench_call *call) {
    const auto &p = bench_problem<sparse_problem>(call);
    const auto &width = row_widths[call->variant];
    call->variant_name = width.name;
    width.kernel<<<blocks_for(p.rows * width.lanes), threads, 0, bench_stream(call)>>>(p);
    bench_cuda_require(cudaGetLastError());
}

void nest_cuda(bench_call *call) {
    const auto &p = bench_problem<nest_problem>(call);
    multiply_dense<<<p.rows, threads, 0, bench_stream(call)>>>(p);
    bench_cuda_require(cudaGetLastError());
}

void transfers_cuda(bench_call *call) {
    const auto &p = bench_problem<transfers_problem>(call);
    cudaStream_t stream = bench_stream(call);
    size_t bytes = p.n * sizeof(double);
    if (call->scratch == nullptr) {
        call->scratch = bench_device_array(call->session, bytes, 1);
    }
    auto *values = static_cast<double *>(call->scratch);
    bench_cuda_require(cudaMemcpyAsync(values, p.x, bytes, cudaMemcpyHostToDevice, stream));
    double_each<<<blocks_for(p.n), threads, 0, stream>>>(values, p.n);
    bench_cuda_require(cudaGetLastError());
    bench_cuda_require(cudaMemcpyAsync(p.y, values, bytes, cudaMemcpyDeviceToHost, stream));
}
