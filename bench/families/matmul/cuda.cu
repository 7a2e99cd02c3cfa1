#include "cuda_peer.cuh"
#include "matmul.h"

namespace {
constexpr int side = matmul_peer_side, patch = matmul_peer_patch, tile = side * patch;

template <int MinBlocks>
__global__ void __launch_bounds__(side *side, MinBlocks)
    matmul(float *__restrict__ c, const float *__restrict__ a, const float *__restrict__ b, int m,
           int n, int k) {
    __shared__ __align__(16) float a_slice[side][tile];
    __shared__ __align__(16) float b_slice[tile][side];
    int x = threadIdx.x, y = threadIdx.y;
    int top = blockIdx.x * tile, left = blockIdx.y * tile;

    float sums[patch][patch] = {};
    for (int first = 0; first < k; first += side) {
#pragma unroll
        for (int j = 0; j < tile; j += side) {
            int row = top + x + j, col = left + y + j;
            a_slice[y][x + j] = row < m && first + y < k ? a[row + (first + y) * m] : 0;
            b_slice[y + j][x] = first + x < k && col < n ? b[first + x + col * k] : 0;
        }
        __syncthreads();
#pragma unroll
        for (int p = 0; p < side; p++) {
#pragma unroll
            for (int at = 0; at < patch * patch; at++) {
                int i = at % patch, j = at / patch;
                sums[j][i] += a_slice[p][x * patch + i] * b_slice[y + j * side][p];
            }
        }
        __syncthreads();
    }

#pragma unroll
    for (int at = 0; at < patch * patch; at++) {
        int row = top + x * patch + at % patch, col = left + y + at / patch * side;
        if (row < m && col < n) {
            c[row + col * m] = sums[at / patch][at % patch];
        }
    }
}

const struct {
    const char *name;
    decltype(&matmul<2>) kernel;
} variants[matmul_launch_bounds] = {
    {"2 blocks", matmul<2>}, {"3 blocks", matmul<3>}, {"4 blocks", matmul<4>}};
} // namespace

void matmul_cuda(bench_call *call) {
    const auto &p = bench_problem<matmul_problem>(call);
    bench_int(p.m * p.n + p.m * p.k + p.k * p.n); // the kernel indexes the matrices in 32 bits
    int m = bench_int(p.m), n = bench_int(p.n), k = bench_int(p.k);
    dim3 blocks((m + tile - 1) / tile, (n + tile - 1) / tile);
    call->variant_name = variants[call->variant].name;
    variants[call->variant].kernel<<<blocks, dim3(side, side), 0, bench_stream(call)>>>(
        p.c, p.a, p.b, m, n, k);
    bench_cuda_require(cudaGetLastError());
}
