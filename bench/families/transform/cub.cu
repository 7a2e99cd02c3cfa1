#include "cuda_peer.cuh"
#include "transform.h"

#include <cub/device/device_transform.cuh>

namespace {
struct triad_operator {
    float scale;
    __device__ float operator()(float b, float c) const {
        return b + scale * c;
    }
};
} // namespace

void triad_cub(bench_call *call) {
    const auto &p = bench_problem<triad_problem>(call);
    triad_operator triad{p.scale};
    bench_cuda_require(cub::DeviceTransform::Transform(cuda::std::make_tuple(p.b, p.c), p.a,
                                                       bench_int(p.n), triad, bench_stream(call)));
}
