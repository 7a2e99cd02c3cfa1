// The loops of openmp.c as kernels on one stream. The host waits only for the sums.
#include "cg.h"
#include "cuda_peer.cuh"
#include "cuda_stream.h"

#include <cub/block/block_reduce.cuh>

namespace {
constexpr int threads = 256, finishing_threads = 1024;

// A block takes `threads` columns of this many rows.
const struct {
    const char *name;
    int rows;
} shapes[cg_block_shapes] = {
    {"256x1", 1}, {"256x2", 2}, {"256x4", 4}, {"256x8", 8}, {"256x16", 16},
};

template <typename Body> __device__ void for_own_cells(int n, int rows, Body body) {
    int x = blockIdx.x * threads + threadIdx.x + 1;
    int first = blockIdx.y * rows + 1, last = min(first + rows - 1, n);
    if (x <= n) {
        for (int y = first; y <= last; y++) {
            body(y * (n + 2) + x);
        }
    }
}

template <int Threads> __device__ void store_block_sum(double *sums, double share) {
    using reduce = cub::BlockReduce<double, Threads>;
    __shared__ typename reduce::TempStorage storage;
    double sum = reduce(storage).Sum(share);
    if (threadIdx.x == 0) {
        sums[blockIdx.y * gridDim.x + blockIdx.x] = sum;
    }
}

__global__ void finish_sum(double *__restrict__ total, const double *__restrict__ sums, int count) {
    double share = 0;
    for (int i = threadIdx.x; i < count; i += finishing_threads) {
        share += sums[i];
    }
    store_block_sum<finishing_threads>(total, share);
}

__global__ void start(int n, int rows, double *__restrict__ u, double *__restrict__ r,
                      double *__restrict__ p, const double *__restrict__ b, double *sums) {
    double rr = 0;
    for_own_cells(n, rows, [&](int i) {
        u[i] = 0;
        r[i] = p[i] = b[i];
        rr += b[i] * b[i];
    });
    store_block_sum<threads>(sums, rr);
}

// `along` and `across` are the distances between cells along the two edges, and towards each other.
__global__ void reflect(int n, double *p, int along, int across) {
    int at = blockIdx.x * threads + threadIdx.x + 1;
    if (at <= n) {
        double *line = p + at * along;
        line[0] = line[across];
        line[(n + 1) * across] = line[n * across];
    }
}

__global__ void multiply(int n, int rows, double *__restrict__ w, const double *__restrict__ p,
                         const double *__restrict__ kx, const double *__restrict__ ky,
                         double *sums) {
    double pw = 0;
    for_own_cells(n, rows, [&](int i) {
        double product = CG_PRODUCT(p, kx, ky, i, n + 2);
        pw += p[i] * product;
        w[i] = product;
    });
    store_block_sum<threads>(sums, pw);
}

__global__ void advance(int n, int rows, double *__restrict__ u, double *__restrict__ r,
                        const double *__restrict__ p, const double *__restrict__ w, double alpha,
                        double *sums) {
    double rr = 0;
    for_own_cells(n, rows, [&](int i) {
        double residual = r[i] - alpha * w[i];
        u[i] += alpha * p[i];
        r[i] = residual;
        rr += residual * residual;
    });
    store_block_sum<threads>(sums, rr);
}

__global__ void turn(int n, int rows, double *__restrict__ p, const double *__restrict__ r,
                     double beta) {
    for_own_cells(n, rows, [&](int i) { p[i] = r[i] + beta * p[i]; });
}
} // namespace

void cg_cuda(bench_call *call) {
    const auto &problem = bench_problem<cg_problem>(call);
    const cg_fields &f = problem.device;
    cudaStream_t stream = bench_stream(call);
    call->variant_name = shapes[call->variant].name;
    int n = bench_int(problem.n), rows = shapes[call->variant].rows;
    dim3 blocks((n + threads - 1) / threads, (n + rows - 1) / rows);
    int block_count = blocks.x * blocks.y;
    if (call->scratch == nullptr) {
        call->scratch = bench_device_array(call->session, block_count, sizeof(double));
    }
    auto *sums = static_cast<double *>(call->scratch);
    // Every sum arrives in the pinned result, which saves a copy. The last is the residual's.
    auto total = [&] {
        finish_sum<<<1, finishing_threads, 0, stream>>>(problem.residual, sums, block_count);
        bench_cuda_wait(stream);
        return *problem.residual;
    };

    start<<<blocks, threads, 0, stream>>>(n, rows, f.u, f.r, f.p, f.b, sums);
    double rr = total();
    for (size_t iteration = 0; iteration < problem.iterations; iteration++) {
        reflect<<<blocks.x, threads, 0, stream>>>(n, f.p, n + 2, 1);
        reflect<<<blocks.x, threads, 0, stream>>>(n, f.p, 1, n + 2);
        multiply<<<blocks, threads, 0, stream>>>(n, rows, f.w, f.p, f.kx, f.ky, sums);
        double alpha = rr / total();
        advance<<<blocks, threads, 0, stream>>>(n, rows, f.u, f.r, f.p, f.w, alpha, sums);
        double next_rr = total();
        turn<<<blocks, threads, 0, stream>>>(n, rows, f.p, f.r, next_rr / rr);
        rr = next_rr;
    }
    bench_cuda_require(cudaGetLastError());
}
