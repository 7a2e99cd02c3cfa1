#include "axpy.h"
#include "cuda_stream.h"
#include "early_start.cuh"

namespace {
const struct {
    const char *name;
    int threads, items;
} shapes[axpy_block_shapes] = {
    {"128x1", 128, 1}, {"256x1", 256, 1}, {"512x1", 512, 1}, {"128x4", 128, 4}, {"256x4", 256, 4},
};

// Neighbours read different entries, which constant memory would serve one at a time.
__device__ float factors[axpy_table_length];

template <bool Table> __device__ float factor(float a, unsigned i) {
    return Table ? factors[i % axpy_table_length] : a;
}

template <bool Table, start Start = after_end>
__global__ void step_by_one(float *__restrict__ y, const float *__restrict__ x, float a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    follow_predecessor<Start>();
    if (i < n) {
        y[i] += factor<Table>(a, i) * x[i];
    }
}

template <bool Table, start Start = after_end>
__global__ void step_by_four(float *__restrict__ y, const float *__restrict__ x, float a, int n) {
    int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    follow_predecessor<Start>();
    if (i + 4 <= n) {
        float4 from = *reinterpret_cast<const float4 *>(x + i);
        float4 to = *reinterpret_cast<float4 *>(y + i);
        to.x += factor<Table>(a, i) * from.x;
        to.y += factor<Table>(a, i + 1) * from.y;
        to.z += factor<Table>(a, i + 2) * from.z;
        to.w += factor<Table>(a, i + 3) * from.w;
        *reinterpret_cast<float4 *>(y + i) = to;
    } else {
        for (; i < n; i++) {
            y[i] += factor<Table>(a, i) * x[i];
        }
    }
}

template <bool Table> void launch_steps(bench_call *call, bool blocking) {
    const auto &p = bench_problem<axpy_problem>(call);
    const auto &shape = shapes[call->variant];
    call->variant_name = shape.name;
    auto *kernel = shape.items == 1 ? step_by_one<Table> : step_by_four<Table>;
    int n = bench_int(p.n), tile = shape.threads * shape.items, blocks = (n + tile - 1) / tile;
    for (size_t step = 0; step < p.steps; step++) {
        if (blocking && step > 0) { // the harness waits for the last
            bench_cuda_wait(call->cuda_stream);
        }
        kernel<<<blocks, shape.threads, 0, bench_stream(call)>>>(p.device.y, p.device.x, p.a, n);
    }
    bench_cuda_require(cudaGetLastError());
}

template <start Start> void launch_early_steps(bench_call *call) {
    const auto &p = bench_problem<axpy_problem>(call);
    const auto &shape = shapes[call->variant / 2];
    call->variant_name = shape.name;
    auto *kernel = shape.items == 1 ? step_by_one<false, Start> : step_by_four<false, Start>;
    int n = bench_int(p.n), tile = shape.threads * shape.items;
    for (size_t step = 0; step < p.steps; step++) {
        launch_early(call, kernel, (n + tile - 1) / tile, shape.threads, p.device.y, p.device.x,
                     p.a, n);
    }
}
} // namespace

void axpy_cuda(bench_call *call) {
    const float *table = bench_problem<axpy_problem>(call).table;
    if (table == nullptr) {
        launch_steps<false>(call, false);
        return;
    }
    if (call->variant_name == nullptr) { // the first run
        bench_cuda_require(cudaMemcpyToSymbolAsync(factors, table, sizeof factors, 0,
                                                   cudaMemcpyHostToDevice, bench_stream(call)));
    }
    launch_steps<true>(call, false);
}

void axpy_cuda_blocking(bench_call *call) {
    launch_steps<false>(call, true);
}

void axpy_cuda_graph(bench_call *call) {
    bench_cuda_replay(call, axpy_cuda);
}

void axpy_cuda_early(bench_call *call) {
    (call->variant % 2 == 0 ? launch_early_steps<waits>
                            : launch_early_steps<waits_and_signals>)(call);
}

void axpy_cuda_early_graph(bench_call *call) {
    bench_cuda_replay(call, axpy_cuda_early);
}
