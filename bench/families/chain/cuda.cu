#include "chain.h"
#include "cuda_peer.cuh"

static __global__ void chain_link(uint32_t *counter) {
    if (counter != nullptr) {
        ++*counter;
    }
}

static __global__ void empty_link() {}

void chain_cuda(bench_call *call) {
    uint32_t *counter = chain_counter(call);
    for (size_t i = 0; i < bench_problem<chain_problem>(call).length; i++) {
        if (chain_is_empty(call)) {
            empty_link<<<1, 1, 0, bench_stream(call)>>>();
        } else {
            chain_link<<<1, 1, 0, bench_stream(call)>>>(counter);
        }
    }
    bench_cuda_require(cudaGetLastError());
}

void chain_cuda_graph(bench_call *call) {
    chain_drop_empty_graph(call);
    bench_cuda_replay(call, chain_cuda);
}
