#include "cuda_peer.cuh"
#include "reduce.h"

#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/tuple.h>

namespace {
template <typename T> void sum(bench_call *call) {
    const auto &p = bench_problem<reduce_problem>(call);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        return cub::DeviceReduce::Sum(scratch, bytes, static_cast<const T *>(p.x),
                                      static_cast<T *>(p.result), bench_int(p.n),
                                      bench_stream(call));
    });
}

struct product {
    __host__ __device__ float operator()(const thrust::tuple<float, float> &pair) const {
        return thrust::get<0>(pair) * thrust::get<1>(pair);
    }
};
} // namespace

void sum_cub(bench_call *call) {
    bench_type type = bench_problem<reduce_problem>(call).type;
    if (type == BENCH_F32) {
        sum<float>(call);
    } else if (type == BENCH_F64) {
        sum<double>(call);
    } else {
        sum<int32_t>(call);
    }
}

void argmin_cub(bench_call *call) {
    const auto &p = bench_problem<reduce_problem>(call);
    auto *index = static_cast<size_t *>(p.result);
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        return cub::DeviceReduce::ArgMin(scratch, bytes, static_cast<const float *>(p.x),
                                         reinterpret_cast<float *>(index + 1), index,
                                         bench_int(p.n), bench_stream(call));
    });
}

void dot_cub(bench_call *call) {
    const auto &p = bench_problem<reduce_problem>(call);
    auto pairs =
        thrust::make_zip_iterator(static_cast<const float *>(p.x), static_cast<const float *>(p.y));
    bench_with_scratch(call, [&](void *scratch, size_t &bytes) {
        return cub::DeviceReduce::TransformReduce(
            scratch, bytes, pairs, static_cast<float *>(p.result), bench_int(p.n),
            cuda::std::plus<>{}, product{}, 0.0f, bench_stream(call));
    });
}
