// Helpers for peers that nvcc builds. They share the GPU's primary context with Ferry, so they
// use the very arrays that it does.
#ifndef BENCH_CUDA_PEER_CUH
#define BENCH_CUDA_PEER_CUH

#include "cxx_peer.h"

#include <cuda_runtime.h>

#include <climits>

inline void bench_cuda_require(cudaError_t error) {
    if (error != cudaSuccess) {
        bench_fail("CUDA: %s", cudaGetErrorString(error));
    }
}

inline cudaStream_t bench_stream(const bench_call *call) {
    return static_cast<cudaStream_t>(call->cuda_stream);
}

// A count in the 32 bits that CUDA code prefers.
inline int bench_int(size_t count) {
    if (count > INT_MAX) {
        bench_fail("%zu is too large for a CUDA peer's 32-bit count", count);
    }
    return static_cast<int>(count);
}

// Calls `algorithm(scratch, scratch_bytes)` in CUB's manner. Only the first run, which is not
// timed, sizes and allocates the scratch.
template <typename Algorithm> void bench_with_scratch(bench_call *call, Algorithm algorithm) {
    if (call->scratch == nullptr) {
        bench_cuda_require(algorithm(nullptr, call->scratch_bytes));
        call->scratch = bench_device_array(call->session, call->scratch_bytes, 1);
    }
    bench_cuda_require(algorithm(call->scratch, call->scratch_bytes));
}

// Launches what `record` puts on the stream as a CUDA graph. Only the first run captures it.
inline void bench_cuda_replay(bench_call *call, bench_function record) {
    cudaStream_t stream = bench_stream(call);
    if (call->scratch == nullptr) {
        cudaGraph_t graph = nullptr;
        cudaGraphExec_t ready = nullptr;
        bench_cuda_require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
        record(call);
        bench_cuda_require(cudaStreamEndCapture(stream, &graph));
        bench_cuda_require(cudaGraphInstantiateWithFlags(&ready, graph, 0));
        bench_cuda_require(cudaGraphDestroy(graph));
        call->scratch = ready;
        call->release = [](void *kept) {
            bench_cuda_require(cudaGraphExecDestroy(static_cast<cudaGraphExec_t>(kept)));
        };
    }
    bench_cuda_require(cudaGraphLaunch(static_cast<cudaGraphExec_t>(call->scratch), stream));
}

#endif
