#include "cuda_peer.cuh"
#include "pool.h"

#include <cstdint>

static void *allocate(bench_call *call, size_t bytes) {
    void *block = nullptr;
    bench_cuda_require(cudaMallocAsync(&block, bytes, bench_stream(call)));
    return block;
}

static void release(bench_call *call, void *block) {
    bench_cuda_require(cudaFreeAsync(block, bench_stream(call)));
}

static void wait_for_stream(bench_call *call) {
    bench_cuda_require(cudaStreamSynchronize(bench_stream(call)));
}

static cudaMemPool_t default_pool() {
    int device = 0;
    cudaMemPool_t pool = nullptr;
    bench_cuda_require(cudaGetDevice(&device));
    bench_cuda_require(cudaDeviceGetDefaultMemPool(&pool, device));
    return pool;
}

static void trim(bench_call *) {
    bench_cuda_require(cudaMemPoolTrimTo(default_pool(), 0));
}

// By default CUDA's pool would give its cache back at each wait.
static pool_allocator pool_of_cuda(const bench_call *call) {
    if (call->scratch == nullptr) {
        uint64_t all = UINT64_MAX;
        bench_cuda_require(
            cudaMemPoolSetAttribute(default_pool(), cudaMemPoolAttrReleaseThreshold, &all));
    }
    return {allocate, release, wait_for_stream, trim, true};
}

void pool_cuda(bench_call *call) {
    pool_churn(call, pool_of_cuda(call));
}

void pool_series_cuda(bench_call *call) {
    pool_series(call, pool_of_cuda(call));
}
