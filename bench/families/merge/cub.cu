#include "cuda_peer.cuh"
#include "merge.h"

#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>

void merge_cub(bench_call *call) {
    const auto &p = bench_problem<merge_problem>(call);
    int a_count = bench_int(p.a_count);
    int b_count = bench_int(p.n - p.a_count);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        if (p.values_in == nullptr) {
            return cub::DeviceMerge::MergeKeys(scratch, bytes, p.keys_in, a_count,
                                               p.keys_in + a_count, b_count, p.keys_out,
                                               cuda::std::less<>{}, bench_stream(call));
        }
        return cub::DeviceMerge::MergePairs(scratch, bytes, p.keys_in, p.values_in, a_count,
                                            p.keys_in + a_count, p.values_in + a_count, b_count,
                                            p.keys_out, p.values_out, cuda::std::less<>{},
                                            bench_stream(call));
    });
}

void merge_sort_cub(bench_call *call) {
    const auto &p = bench_problem<merge_problem>(call);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        if (p.values_in == nullptr) {
            return cub::DeviceMergeSort::StableSortKeys(scratch, bytes, p.keys_out, bench_int(p.n),
                                                        cuda::std::less<>{}, bench_stream(call));
        }
        return cub::DeviceMergeSort::StableSortPairs(scratch, bytes, p.keys_out, p.values_out,
                                                     bench_int(p.n), cuda::std::less<>{},
                                                     bench_stream(call));
    });
}

// It gives a whole group to each segment of more than about a hundred keys, which is slow until
// they are thousands. DeviceSegmentedRadixSort does so for all segments, and is slower still.
void segmented_sort_cub(bench_call *call) {
    const auto &p = bench_problem<merge_problem>(call);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        if (p.values_in == nullptr) {
            return cub::DeviceSegmentedSort::StableSortKeys(
                scratch, bytes, p.keys_in, p.keys_out, bench_int(p.n), bench_int(p.segments),
                p.offsets, p.offsets + 1, bench_stream(call));
        }
        return cub::DeviceSegmentedSort::StableSortPairs(
            scratch, bytes, p.keys_in, p.keys_out, p.values_in, p.values_out, bench_int(p.n),
            bench_int(p.segments), p.offsets, p.offsets + 1, bench_stream(call));
    });
}
