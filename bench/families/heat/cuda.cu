#include "early_start.cuh"
#include "heat.h"

namespace {
const struct {
    const char *name;
    dim3 threads;
} shapes[heat_block_shapes] = {
    {"32x4", {32, 4}},   {"32x8", {32, 8}},   {"64x8", {64, 8}},
    {"256x1", {256, 1}}, {"256x2", {256, 2}}, {"256x4", {256, 4}},
};

// Threads start at the edge and not at the interior, which aligns each warp's loads.
template <start Start>
__global__ void advance(double *__restrict__ next, const double *__restrict__ now, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    follow_predecessor<Start>();
    if (x > 0 && x < n - 1 && y > 0 && y < n - 1) {
        next[y * n + x] = HEAT_STEP(now + y * n + x, n);
    }
}

template <start Start> void enqueue_steps(bench_call *call) {
    const auto &p = bench_problem<heat_problem>(call);
    call->variant_name = shapes[call->variant].name;
    dim3 threads = shapes[call->variant].threads;
    int n = bench_int(p.n);
    dim3 blocks((n + threads.x - 1) / threads.x, (n + threads.y - 1) / threads.y);
    for (size_t step = 0; step < p.steps; step++) {
        double *next = p.u[1 - step % 2], *now = p.u[step % 2];
        if (Start == after_end) {
            advance<Start><<<blocks, threads, 0, bench_stream(call)>>>(next, now, n);
        } else {
            launch_early(call, advance<Start>, blocks, threads, next, now, n);
        }
    }
    bench_cuda_require(cudaGetLastError());
}
} // namespace

void heat_cuda_graph(bench_call *call) {
    bench_cuda_replay(call, enqueue_steps<after_end>);
}

void heat_cuda_early_graph(bench_call *call) {
    bench_cuda_replay(call, enqueue_steps<waits_and_signals>);
}
