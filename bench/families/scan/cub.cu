#include "cuda_peer.cuh"
#include "scan.h"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>

namespace {
// Calls `use(in, out)` with pointers of the problem's type.
template <typename Use> void with_arrays(const scan_problem &p, Use use) {
    auto as = [&](auto zero) {
        using T = decltype(zero);
        use(static_cast<const T *>(p.in), static_cast<T *>(p.out));
    };
    if (p.type == BENCH_F32) {
        as(0.0f);
    } else if (p.type == BENCH_F64) {
        as(0.0);
    } else if (p.type == BENCH_U64) {
        as(uint64_t{});
    } else {
        as(uint32_t{});
    }
}

void inclusive(bench_call *call, const scan_problem &p) {
    call->variant_name = call->variant == 0 ? "32-bit count" : "64-bit count";
    with_arrays(p, [&](auto in, auto out) {
        bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
            auto sum = [&](auto n) {
                return cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, n,
                                                     bench_stream(call));
            };
            return call->variant == 0 ? sum(bench_int(p.n)) : sum(p.n);
        });
    });
}
} // namespace

void scan_cub(bench_call *call) {
    const auto &p = bench_problem<scan_problem>(call);
    if (p.algorithm == SCAN_INCLUSIVE) {
        return inclusive(call, p);
    }
    auto in = static_cast<const uint32_t *>(p.in);
    auto out = static_cast<uint32_t *>(p.out);
    int n = bench_int(p.n);
    cudaStream_t stream = bench_stream(call);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        switch (p.algorithm) {
        case SCAN_EXCLUSIVE:
            return cub::DeviceScan::ExclusiveSum(scratch, bytes, in, out, n, stream);
        case SCAN_BY_KEY:
            return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, p.keys, in, out, n,
                                                      cuda::std::equal_to<>{}, stream);
        case REDUCE_BY_KEY:
            return cub::DeviceReduce::ReduceByKey(scratch, bytes, p.keys, p.keys_out, in, out,
                                                  p.runs, cuda::std::plus<>{}, n, stream);
        default:
            return cub::DeviceSegmentedReduce::Sum(scratch, bytes, in, out, bench_int(p.segments),
                                                   p.narrow_offsets, p.narrow_offsets + 1, stream);
        }
    });
}
