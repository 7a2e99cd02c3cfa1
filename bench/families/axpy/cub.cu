#include "axpy.h"
#include "cuda_peer.cuh"

#include <cub/device/device_transform.cuh>

namespace {
struct axpy_operator {
    float a;
    __device__ float operator()(float y, float x) const {
        return y + a * x;
    }
};
} // namespace

void axpy_cub(bench_call *call) {
    const auto &p = bench_problem<axpy_problem>(call);
    auto inputs = cuda::std::make_tuple(p.device.y, p.device.x);
    for (size_t step = 0; step < p.steps; step++) {
        bench_cuda_require(cub::DeviceTransform::Transform(inputs, p.device.y, bench_int(p.n),
                                                           axpy_operator{p.a}, bench_stream(call)));
    }
}
