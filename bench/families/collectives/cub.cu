#include "collectives.h"
#include "cuda_peer.cuh"

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

namespace {
// The alignment makes it one load or one store.
template <typename T, int Each> struct alignas(Each * sizeof(T)) share {
    T values[Each];
};

template <typename T, int Each, cub::BlockReduceAlgorithm Algorithm>
__global__ void __launch_bounds__(collective_group)
    sum_tiles(void *__restrict__ out, const void *__restrict__ in) {
    using block = cub::BlockReduce<T, collective_group, Algorithm>;
    __shared__ typename block::TempStorage storage;
    auto own = static_cast<const share<T, Each> *>(in)[blockIdx.x * collective_group + threadIdx.x];
    T total = block(storage).Sum(own.values);
    if (threadIdx.x == 0) {
        static_cast<T *>(out)[blockIdx.x] = total;
    }
}

template <typename T, int Each, cub::BlockScanAlgorithm Algorithm>
__global__ void __launch_bounds__(collective_group)
    scan_tiles(void *__restrict__ out, const void *__restrict__ in) {
    using block = cub::BlockScan<T, collective_group, Algorithm>;
    __shared__ typename block::TempStorage storage;
    unsigned i = blockIdx.x * collective_group + threadIdx.x;
    auto own = static_cast<const share<T, Each> *>(in)[i];
    block(storage).InclusiveSum(own.values, own.values);
    static_cast<share<T, Each> *>(out)[i] = own;
}

struct variant {
    const char *name;
    void (*kernel)(void *, const void *);
};

template <typename T, int Each> variant choose(bool scan, unsigned number) {
    const variant sums[cub_block_algorithms] = {
        {"warps", sum_tiles<T, Each, cub::BLOCK_REDUCE_WARP_REDUCTIONS>},
        {"raking", sum_tiles<T, Each, cub::BLOCK_REDUCE_RAKING>},
        {"commutative", sum_tiles<T, Each, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>}};
    const variant scans[cub_block_algorithms] = {
        {"warps", scan_tiles<T, Each, cub::BLOCK_SCAN_WARP_SCANS>},
        {"raking", scan_tiles<T, Each, cub::BLOCK_SCAN_RAKING>},
        {"memoize", scan_tiles<T, Each, cub::BLOCK_SCAN_RAKING_MEMOIZE>}};
    return (scan ? scans : sums)[number];
}

template <typename T> variant choose(const collective_problem &p, unsigned number) {
    return p.each == 1 ? choose<T, 1>(p.scan, number)
                       : choose<T, collective_several>(p.scan, number);
}
} // namespace

void collective_cub(bench_call *call) {
    const auto &p = bench_problem<collective_problem>(call);
    bench_int(p.tiles * collective_group); // the kernels count threads in 32 bits
    variant chosen =
        p.type == BENCH_F32 ? choose<float>(p, call->variant) : choose<int32_t>(p, call->variant);
    call->variant_name = chosen.name;
    chosen.kernel<<<bench_int(p.tiles), collective_group, 0, bench_stream(call)>>>(p.out, p.in);
    bench_cuda_require(cudaGetLastError());
}
