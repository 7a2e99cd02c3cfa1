#include "cuda_peer.cuh"
#include "stencil.h"

namespace {
struct block_shape {
    const char *name;
    dim3 threads;
};

const block_shape shapes_2d[stencil_block_shapes] = {
    {"32x8", {32, 8}},   {"64x4", {64, 4}},   {"128x2", {128, 2}},
    {"256x1", {256, 1}}, {"128x4", {128, 4}}, {"512x1", {512, 1}},
};
const block_shape shapes_3d[stencil_block_shapes] = {
    {"32x4x2", {32, 4, 2}},   {"64x4x1", {64, 4, 1}},   {"64x2x2", {64, 2, 2}},
    {"128x2x1", {128, 2, 1}}, {"256x1x1", {256, 1, 1}}, {"128x2x2", {128, 2, 2}},
};

template <typename T>
__global__ void step_2d(T *__restrict__ out, const T *__restrict__ in, int nx, int ny) {
    int x = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (x < nx - 1 && y < ny - 1) {
        int i = y * nx + x;
        out[i] = STENCIL_2D(in + i, nx);
    }
}

template <typename T>
__global__ void step_3d(T *__restrict__ out, const T *__restrict__ in, int nx, int ny, int nz) {
    int x = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
    int z = blockIdx.z * blockDim.z + threadIdx.z + 1;
    if (x < nx - 1 && y < ny - 1 && z < nz - 1) {
        int i = (z * ny + y) * nx + x;
        out[i] = STENCIL_3D(in + i, nx, nx * ny);
    }
}

unsigned blocks_for_interior(int size, unsigned threads) {
    return (size - 2 + threads - 1) / threads;
}

template <typename T> void launch(bench_call *call) {
    const auto &p = bench_problem<stencil_problem>(call);
    bench_int(p.nx * p.ny * p.nz); // the kernels index the grid in 32 bits
    int nx = bench_int(p.nx), ny = bench_int(p.ny), nz = bench_int(p.nz);
    auto *out = static_cast<T *>(p.out);
    const auto *in = static_cast<const T *>(p.in);

    const block_shape &shape = (nz == 1 ? shapes_2d : shapes_3d)[call->variant];
    call->variant_name = shape.name;
    dim3 blocks(blocks_for_interior(nx, shape.threads.x), blocks_for_interior(ny, shape.threads.y));
    if (nz == 1) {
        step_2d<<<blocks, shape.threads, 0, bench_stream(call)>>>(out, in, nx, ny);
    } else {
        blocks.z = blocks_for_interior(nz, shape.threads.z);
        step_3d<<<blocks, shape.threads, 0, bench_stream(call)>>>(out, in, nx, ny, nz);
    }
    bench_cuda_require(cudaGetLastError());
}
} // namespace

void stencil_cuda(bench_call *call) {
    if (bench_problem<stencil_problem>(call).type == BENCH_F32) {
        launch<float>(call);
    } else {
        launch<double>(call);
    }
}
