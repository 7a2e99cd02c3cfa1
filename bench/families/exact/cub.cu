#include "cuda_peer.cuh"
#include "exact.h"

#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>

namespace {
template <typename T> struct product_at {
    const T *x, *y;
    __host__ __device__ T operator()(int i) const {
        return x[i] * y[i];
    }
};

template <typename T> void total(bench_call *call) {
    const auto &p = bench_problem<exact_problem>(call);
    product_at<T> factors{static_cast<const T *>(p.x), static_cast<const T *>(p.y)};
    T *result = static_cast<T *>(p.result);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        if (p.y == nullptr) {
            return cub::DeviceReduce::Sum(scratch, bytes, factors.x, result, bench_int(p.n),
                                          bench_stream(call));
        }
        return cub::DeviceReduce::TransformReduce(scratch, bytes, thrust::counting_iterator<int>(0),
                                                  result, bench_int(p.n), cuda::std::plus<>{},
                                                  factors, T{0}, bench_stream(call));
    });
}
} // namespace

void plain_total_cub(bench_call *call) {
    (bench_problem<exact_problem>(call).type == BENCH_F32 ? total<float> : total<double>)(call);
}
