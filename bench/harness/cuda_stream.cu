#include "cuda_peer.cuh"
#include "cuda_stream.h"

#include <cub/version.cuh>

#include <cstdio>

// libomptarget makes the context sleep in each wait, unless Ferry has undone that. A CUDA program
// of its own would spin, so the peers must not pay for it.
static bool context_sleeps;

void *bench_cuda_open(const void *device_memory, char *note, size_t note_bytes) {
    cudaPointerAttributes memory{};
    cudaError_t error = cudaPointerGetAttributes(&memory, device_memory);
    if (error != cudaSuccess || memory.type != cudaMemoryTypeDevice) {
        snprintf(note, note_bytes, "none: %s",
                 error != cudaSuccess ? cudaGetErrorString(error) : "CUDA does not know this GPU");
        return nullptr;
    }
    bench_cuda_require(cudaSetDevice(memory.device));

    unsigned flags = 0;
    bench_cuda_require(cudaGetDeviceFlags(&flags));
    context_sleeps = (flags & cudaDeviceScheduleMask) == cudaDeviceScheduleBlockingSync;

    int driver = 0;
    bench_cuda_require(cudaDriverGetVersion(&driver));
    snprintf(note, note_bytes, "nvcc %d.%d, CUB %d.%d.%d, a driver for CUDA %d.%d, waiting by %s",
             __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, CUB_MAJOR_VERSION, CUB_MINOR_VERSION,
             CUB_SUBMINOR_VERSION, driver / 1000, driver % 1000 / 10,
             context_sleeps ? "cudaStreamQuery" : "cudaStreamSynchronize");

    cudaStream_t stream = nullptr;
    bench_cuda_require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

void bench_cuda_wait(void *stream) {
    cudaError_t error = cudaSuccess;
    if (context_sleeps) {
        do {
            error = cudaStreamQuery(static_cast<cudaStream_t>(stream));
        } while (error == cudaErrorNotReady);
    } else {
        error = cudaStreamSynchronize(static_cast<cudaStream_t>(stream));
    }
    bench_cuda_require(error);
}

void bench_cuda_close(void *stream) {
    if (stream != nullptr) {
        bench_cuda_require(cudaStreamDestroy(static_cast<cudaStream_t>(stream)));
    }
}
