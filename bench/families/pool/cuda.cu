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

// By default CUDA's pool would give its cache back at each wait.
static void keep_cache() {
    int device = 0;
    cudaMemPool_t pool = nullptr;
    uint64_t all = UINT64_MAX;
    bench_cuda_require(cudaGetDevice(&device));
    bench_cuda_require(cudaDeviceGetDefaultMemPool(&pool, device));
    bench_cuda_require(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &all));
}

void pool_cuda(bench_call *call) {
    if (call->scratch == nullptr) {
        keep_cache();
    }
    pool_churn(call, {allocate, release});
}
