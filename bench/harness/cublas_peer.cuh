// Helpers for peers that call cuBLAS.
#ifndef BENCH_CUBLAS_PEER_CUH
#define BENCH_CUBLAS_PEER_CUH

#include "cuda_peer.cuh"

#include <cublas_v2.h>

inline void bench_cublas_require(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) {
        bench_fail("cuBLAS: %s", cublasGetStatusString(status));
    }
}

// A handle on the call's stream.
struct bench_cublas {
    cublasHandle_t handle = nullptr;

    bench_cublas(const bench_call *call, cublasPointerMode_t mode) {
        bench_cublas_require(cublasCreate(&handle));
        bench_cublas_require(cublasSetStream(handle, bench_stream(call)));
        bench_cublas_require(cublasSetPointerMode(handle, mode));
    }
    bench_cublas(const bench_cublas &) = delete;
    ~bench_cublas() {
        bench_cublas_require(cublasDestroy(handle));
    }
};

#endif
