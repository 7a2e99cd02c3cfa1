#include "cuda_peer.cuh"
#include "nbody.h"

namespace {
constexpr int tile_size = nbody_peer_tile;

// What rsqrtf() is under -ftz=true. The softening rules out subnormal numbers.
__device__ float reciprocal_root(float x) {
    float result;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(x));
    return result;
}

__device__ float4 advanced(float4 from, float3 rate, float dt) {
    return {from.x + dt * rate.x, from.y + dt * rate.y, from.z + dt * rate.z, from.w};
}

template <int Unroll>
__global__ void __launch_bounds__(tile_size)
    step(float4 *__restrict__ next, const float4 *__restrict__ now, int n, float dt,
         float softening) {
    __shared__ float4 tile[tile_size];
    int rank = threadIdx.x, i = blockIdx.x * tile_size + rank;
    float4 own = i < n ? now[i] : float4{};

    float3 acceleration = {};
    for (int first = 0; first < n; first += tile_size) {
        tile[rank] = first + rank < n ? now[first + rank] : float4{};
        __syncthreads();
#pragma unroll Unroll
        for (int j = 0; j < tile_size; j++) {
            float4 other = tile[j];
            float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
            float closeness = reciprocal_root(fmaf(dz, dz, fmaf(dy, dy, fmaf(dx, dx, softening))));
            float pull = other.w * closeness * closeness * closeness;
            acceleration.x += pull * dx;
            acceleration.y += pull * dy;
            acceleration.z += pull * dz;
        }
        __syncthreads();
    }

    if (i < n) {
        float4 velocity = advanced(now[n + i], acceleration, dt);
        next[n + i] = velocity;
        next[i] = advanced(own, {velocity.x, velocity.y, velocity.z}, dt);
    }
}

const struct {
    const char *name;
    decltype(&step<8>) kernel;
} variants[nbody_unrollings] = {
    {"unroll 8", step<8>}, {"unroll 16", step<16>}, {"unroll 32", step<32>}};
} // namespace

void nbody_cuda(bench_call *call) {
    const auto &p = bench_problem<nbody_problem>(call);
    int n = bench_int(2 * p.n) / 2;
    int blocks = (n + tile_size - 1) / tile_size;
    call->variant_name = variants[call->variant].name;
    variants[call->variant].kernel<<<blocks, tile_size, 0, bench_stream(call)>>>(
        static_cast<float4 *>(p.next), static_cast<const float4 *>(p.now), n, p.dt, p.softening);
    bench_cuda_require(cudaGetLastError());
}
