// A product by cuSPARSE, with everything that can be done beforehand in its constructor.
#ifndef BENCH_CUSPARSE_PRODUCT_CUH
#define BENCH_CUSPARSE_PRODUCT_CUH

#include "csr.h"
#include "cuda_peer.cuh"

#include <cusparse.h>

class cusparse_product {
  public:
    // `which` is below csr_algorithms.
    cusparse_product(const bench_call *call, const csr_problem &p, unsigned which)
        : type(p.matrix.type == BENCH_F32 ? CUDA_R_32F : CUDA_R_64F),
          algorithm(which == 0 ? CUSPARSE_SPMV_CSR_ALG1 : CUSPARSE_SPMV_CSR_ALG2) {
        int rows = bench_int(p.matrix.rows);
        require(cusparseCreate(&handle));
        require(cusparseSetStream(handle, bench_stream(call)));
        require(cusparseCreateConstCsr(&matrix, rows, rows, bench_int(p.matrix.nonzeros),
                                       p.matrix.offsets, p.matrix.columns, p.matrix.values,
                                       CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                       CUSPARSE_INDEX_BASE_ZERO, type));
        require(cusparseCreateConstDnVec(&x, rows, p.x, type));
        require(cusparseCreateDnVec(&y, rows, p.y, type));

        size_t bytes = 0;
        apply(cusparseSpMV_bufferSize, &bytes);
        buffer = bench_device_array(call->session, bytes == 0 ? 1 : bytes, 1);
        apply(cusparseSpMV_preprocess, buffer);
    }
    cusparse_product(const cusparse_product &) = delete;
    ~cusparse_product() {
        require(cusparseDestroyDnVec(y));
        require(cusparseDestroyDnVec(x));
        require(cusparseDestroySpMat(matrix));
        require(cusparseDestroy(handle));
    }

    void enqueue() const {
        apply(cusparseSpMV, buffer);
    }

  private:
    static void require(cusparseStatus_t status) {
        if (status != CUSPARSE_STATUS_SUCCESS) {
            bench_fail("cuSPARSE: %s", cusparseGetErrorString(status));
        }
    }

    // The three steps differ only in their last argument.
    template <typename Step, typename Last> void apply(Step step, Last last) const {
        auto with = [&](auto alpha, auto beta) {
            return step(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &alpha, matrix, x, &beta, y, type,
                        algorithm, last);
        };
        require(type == CUDA_R_32F ? with(1.0f, 0.0f) : with(1.0, 0.0));
    }

    cudaDataType type;
    cusparseSpMVAlg_t algorithm;
    cusparseHandle_t handle = nullptr;
    cusparseConstSpMatDescr_t matrix = nullptr;
    cusparseConstDnVecDescr_t x = nullptr;
    cusparseDnVecDescr_t y = nullptr;
    void *buffer = nullptr;
};

#endif
