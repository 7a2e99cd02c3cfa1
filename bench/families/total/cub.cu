#include "cuda_peer.cuh"
#include "cuda_stream.h"
#include "total.h"

#include <cub/device/device_reduce.cuh>

// The sum is either copied from the device, or written straight to pinned memory.
void total_cub(bench_call *call) {
    const auto &p = bench_problem<total_problem>(call);
    bool copies = call->variant == 0;
    call->variant_name = copies ? "and a copy" : "to pinned";
    cudaStream_t stream = bench_stream(call);
    int n = bench_int(p.n);
    // The scratch is a place for the sum, and then CUB's own.
    if (call->scratch == nullptr) {
        bench_cuda_require(
            cub::DeviceReduce::Sum(nullptr, call->scratch_bytes, p.device, p.totals, n, stream));
        call->scratch = bench_device_array(call->session, sizeof(double) + call->scratch_bytes, 1);
    }
    auto *on_device = static_cast<double *>(call->scratch);
    for (size_t repeat = 0; repeat < p.repeats; repeat++) {
        if (repeat > 0) { // the harness waits for the last
            bench_cuda_wait(stream);
        }
        double *on_host = p.totals + repeat;
        bench_cuda_require(cub::DeviceReduce::Sum(on_device + 1, call->scratch_bytes, p.device,
                                                  copies ? on_device : on_host, n, stream));
        if (copies) {
            bench_cuda_require(cudaMemcpyAsync(on_host, on_device, sizeof(double),
                                               cudaMemcpyDeviceToHost, stream));
        }
    }
}
