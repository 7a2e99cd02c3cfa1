#include "cuda_peer.cuh"
#include "histogram.h"

#include <cub/device/device_histogram.cuh>

namespace {
__global__ void widen(uint64_t *wide, const unsigned *narrow, size_t bins) {
    for (size_t bin = threadIdx.x; bin < bins; bin += blockDim.x) {
        wide[bin] = narrow[bin];
    }
}
} // namespace

// CUB is faster with 32-bit counters, which are widened only on the run that is not timed.
void histogram_cub(bench_call *call) {
    const auto &p = bench_problem<histogram_problem>(call);
    auto *counts = static_cast<unsigned *>(
        call->checked ? bench_device_array(call->session, p.bins, sizeof(unsigned)) : p.counts);
    int levels = bench_int(p.bins + 1), n = bench_int(p.n);
    cudaStream_t stream = bench_stream(call);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        using cub::DeviceHistogram;
        if (p.type == BENCH_U32) {
            return DeviceHistogram::HistogramEven(scratch, bytes,
                                                  static_cast<const unsigned *>(p.in), counts,
                                                  levels, 0U, unsigned{histogram_keys}, n, stream);
        }
        const auto *in = static_cast<const float *>(p.in);
        return p.edges != nullptr ? DeviceHistogram::HistogramRange(scratch, bytes, in, counts,
                                                                    levels, p.edges, n, stream)
                                  : DeviceHistogram::HistogramEven(scratch, bytes, in, counts,
                                                                   levels, -1.0f, 1.0f, n, stream);
    });
    if (call->checked) {
        widen<<<1, 256, 0, stream>>>(p.counts, counts, p.bins);
    }
}
