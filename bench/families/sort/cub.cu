#include "cuda_peer.cuh"
#include "sort.h"

#include <cub/device/device_radix_sort.cuh>

namespace {
template <typename Key, typename Count> void sort_keys(bench_call *call, Count n) {
    const auto &p = bench_problem<sort_problem>(call);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeys(scratch, bytes, static_cast<const Key *>(p.keys_in),
                                              static_cast<Key *>(p.keys_out), n, 0, 8 * sizeof(Key),
                                              bench_stream(call));
    });
}

template <typename Key, typename Value, typename Count> void sort_pairs(bench_call *call, Count n) {
    const auto &p = bench_problem<sort_problem>(call);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        return cub::DeviceRadixSort::SortPairs(
            scratch, bytes, static_cast<const Key *>(p.keys_in), static_cast<Key *>(p.keys_out),
            static_cast<const Value *>(p.values_in), static_cast<Value *>(p.values_out), n, 0,
            8 * sizeof(Key), bench_stream(call));
    });
}

template <typename Count> void sort(bench_call *call, Count n) {
    const auto &p = bench_problem<sort_problem>(call);
    if (p.type == BENCH_F64) {
        sort_pairs<double, uint64_t>(call, n);
    } else if (p.values_out != nullptr) {
        sort_pairs<uint32_t, uint32_t>(call, n);
    } else if (p.type == BENCH_U32) {
        sort_keys<uint32_t>(call, n);
    } else {
        sort_keys<uint64_t>(call, n);
    }
}
} // namespace

void sort_cub(bench_call *call) {
    size_t n = bench_problem<sort_problem>(call).n;
    call->variant_name = call->variant == 0 ? "32-bit counts" : "64-bit counts";
    if (call->variant == 0) {
        sort(call, bench_int(n));
    } else {
        sort(call, n);
    }
}
