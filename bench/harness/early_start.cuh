// Programmatic dependent launch, for the peers in CUDA.
#ifndef BENCH_EARLY_START_CUH
#define BENCH_EARLY_START_CUH

#include "cuda_peer.cuh"

enum start { after_end, waits, waits_and_signals };

template <start Start> __device__ void follow_predecessor() {
#if __CUDA_ARCH__ >= 900
    if (Start != after_end) {
        cudaGridDependencySynchronize();
    }
    if (Start == waits_and_signals) {
        cudaTriggerProgrammaticLaunchCompletion();
    }
#endif
}

// For a kernel that calls follow_predecessor(). Before sm_90 it is a plain launch.
template <typename... Parameters, typename... Arguments>
void launch_early(bench_call *call, void (*kernel)(Parameters...), dim3 blocks, dim3 threads,
                  Arguments... arguments) {
    static const bool can_wait = [kernel] {
        cudaFuncAttributes facts{};
        bench_cuda_require(cudaFuncGetAttributes(&facts, kernel));
        return facts.ptxVersion >= 90;
    }();
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = can_wait;
    const cudaLaunchConfig_t how{blocks, threads, 0, bench_stream(call), &early, 1};
    bench_cuda_require(cudaLaunchKernelEx(&how, kernel, arguments...));
}

#endif
