#include "cublas_peer.cuh"
#include "vector.h"

namespace {
template <typename Real, auto dot, auto norm, auto axpy>
cublasStatus_t enqueue(cublasHandle_t handle, const vector_problem &p, bool host_mode) {
    auto *out = static_cast<Real *>(p.out);
    const auto *x = static_cast<const Real *>(p.x);
    int n = bench_int(p.n);
    if (p.work == VECTOR_DOT) {
        return dot(handle, n, x, 1, static_cast<const Real *>(p.y), 1, out);
    }
    if (p.work == VECTOR_NORM) {
        return norm(handle, n, x, 1, out);
    }
    auto a = static_cast<Real>(p.a);
    return axpy(handle, n, host_mode ? &a : static_cast<const Real *>(p.a_on_device), x, 1, out, 1);
}
} // namespace

void vector_cublas(bench_call *call) {
    const auto &p = bench_problem<vector_problem>(call);
    bool host_mode = call->variant == 1;
    call->variant_name = host_mode ? "host mode" : "device mode";
    cublasPointerMode_t mode = host_mode ? CUBLAS_POINTER_MODE_HOST : CUBLAS_POINTER_MODE_DEVICE;
    cublasHandle_t handle = bench_state<bench_cublas>(call, call, mode).handle;
    bench_cublas_require(
        p.type == BENCH_F32
            ? enqueue<float, cublasSdot, cublasSnrm2, cublasSaxpy>(handle, p, host_mode)
            : enqueue<double, cublasDdot, cublasDnrm2, cublasDaxpy>(handle, p, host_mode));
}
