// As such solvers are usually written: each dot product comes to the host, which divides.
#include "../csr/cusparse_product.cuh"
#include "cublas_peer.cuh"
#include "solver.h"

namespace {
struct libraries {
    bench_cublas blas;
    cusparse_product product;

    libraries(const bench_call *call, const solver_problem &s)
        : blas(call, CUBLAS_POINTER_MODE_HOST),
          product(call, {s.q, s.matrix, s.p}, call->variant % csr_algorithms) {}
};

// p = r + beta p. cuBLAS has no axpby, but its sum of matrices does the same in one pass.
void update_direction(cublasHandle_t blas, const solver_problem &s, double beta, bool in_one_pass) {
    const double one = 1;
    int n = bench_int(s.matrix.rows);
    if (in_one_pass) {
        bench_cublas_require(
            cublasDgeam(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, 1, &one, s.r, n, &beta, s.p, n, s.p, n));
    } else {
        bench_cublas_require(cublasDscal(blas, n, &beta, s.p, 1));
        bench_cublas_require(cublasDaxpy(blas, n, &one, s.r, 1, s.p, 1));
    }
}
} // namespace

void solver_cusparse(bench_call *call) {
    static const char *const names[solver_variants] = {"ALG1 scal", "ALG2 scal", "ALG1 geam",
                                                       "ALG2 geam"};
    call->variant_name = names[call->variant];
    const auto &s = bench_problem<solver_problem>(call);
    const auto &kept = bench_state<libraries>(call, call, s);
    cublasHandle_t blas = kept.blas.handle;
    int n = bench_int(s.matrix.rows);

    double rr = s.first_rr;
    for (size_t i = 0; i < s.iterations; i++) {
        double pq = 0, next_rr = 0;
        kept.product.enqueue();
        bench_cublas_require(cublasDdot(blas, n, s.p, 1, s.q, 1, &pq));
        double alpha = rr / pq, minus_alpha = -alpha;
        bench_cublas_require(cublasDaxpy(blas, n, &alpha, s.p, 1, s.x, 1));
        bench_cublas_require(cublasDaxpy(blas, n, &minus_alpha, s.q, 1, s.r, 1));
        bench_cublas_require(cublasDdot(blas, n, s.r, 1, s.r, 1, &next_rr));
        update_direction(blas, s, next_rr / rr, call->variant >= csr_algorithms);
        rr = next_rr;
    }
}
