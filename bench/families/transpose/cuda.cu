#include "cuda_peer.cuh"
#include "transpose.h"

namespace {
constexpr int side = transpose_peer_tile, step = transpose_peer_columns;

__global__ void __launch_bounds__(side *step)
    transpose(float *__restrict__ out, const float *__restrict__ in, int rows, int cols) {
    __shared__ float tile[side][side + 1];
    int row = blockIdx.x * side + threadIdx.x, col = blockIdx.y * side + threadIdx.y;
#pragma unroll
    for (int j = 0; j < side; j += step) {
        if (row < rows && col + j < cols) {
            tile[threadIdx.y + j][threadIdx.x] = in[row + (col + j) * rows];
        }
    }
    __syncthreads();
    row = blockIdx.x * side + threadIdx.y, col = blockIdx.y * side + threadIdx.x;
#pragma unroll
    for (int j = 0; j < side; j += step) {
        if (col < cols && row + j < rows) {
            out[col + (row + j) * cols] = tile[threadIdx.x][threadIdx.y + j];
        }
    }
}
} // namespace

void transpose_cuda(bench_call *call) {
    const auto &p = bench_problem<transpose_problem>(call);
    bench_int(p.rows * p.cols); // the kernel indexes the matrix in 32 bits
    int rows = bench_int(p.rows), cols = bench_int(p.cols);
    dim3 blocks((rows + side - 1) / side, (cols + side - 1) / side);
    transpose<<<blocks, dim3(side, step), 0, bench_stream(call)>>>(p.out, p.in, rows, cols);
    bench_cuda_require(cudaGetLastError());
}
