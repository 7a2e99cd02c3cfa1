/* Runs a cuBLAS product between two Ferry kernels. The host waits only for the final result.
 *
 * The first kernel makes A and B, cuBLAS computes C = A B, and the second zeroes C's negatives.
 */
#include "checking.h"
#include "common.h"

#include <ferry/cuda.h>
#include <ferry/ferry.h>

#include <cublas_v2.h>

static const char usage[] = "usage: cublas_interop [SIZE]\n"
                            "  SIZE  of the square matrices, 1 to 4096; by default 1000\n"
                            "It runs only on an NVIDIA GPU.\n";

/* Small whole numbers, so that no sum is rounded, in whatever order cuBLAS adds. */
static inline float entry(size_t index, uint32_t seed) {
    uint32_t bits = ((uint32_t)index + seed) * 2654435761U;
    return (float)((bits ^ (bits >> 15)) * 2654435761U >> 28) - 7;
}

enum { seed_of_a = 1, seed_of_b = 1 << 24 };

static inline void generate(ferry_item it, float *a, float *b) {
    size_t i = ferry_global_id(it, 0);
    a[i] = entry(i, seed_of_a);
    b[i] = entry(i, seed_of_b);
}
FERRY_KERNEL(generate, float *, float *);

static inline void rectify(ferry_item it, float *c) {
    size_t i = ferry_global_id(it, 0);
    c[i] = c[i] < 0 ? 0 : c[i];
}
FERRY_KERNEL(rectify, float *);

/* A status other than FERRY_OK fails the queue, and the next wait returns it. */
static ferry_status from_cublas(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS) {
        return FERRY_OK;
    }
    fprintf(stderr, "cuBLAS: %s\n", cublasGetStatusString(status));
    return FERRY_ERR_DEVICE;
}

/* A handle belongs to CUDA's current device, which in these functions is the queue's. Both may
 * wait for the GPU, so they are enqueued only when it is idle. */
static ferry_status open_cublas(cudaStream_t stream, void *handle) {
    (void)stream;
    return from_cublas(cublasCreate(handle));
}

static ferry_status close_cublas(cudaStream_t stream, void *handle) {
    (void)stream;
    return from_cublas(cublasDestroy(handle));
}

typedef struct product {
    cublasHandle_t handle;
    float *c;
    const float *a, *b;
    int n;
} product;

static ferry_status multiply(cudaStream_t stream, void *arg) {
    const product *p = arg;
    const float one = 1;
    const float zero = 0;
    cublasStatus_t status = cublasSetStream(p->handle, stream);
    if (status == CUBLAS_STATUS_SUCCESS) {
        status = cublasSgemm(p->handle, CUBLAS_OP_N, CUBLAS_OP_N, p->n, p->n, p->n, &one, p->a,
                             p->n, p->b, p->n, &zero, p->c, p->n);
    }
    return from_cublas(status);
}

static size_t count_wrong(const float *c, size_t n) {
    size_t wrong = 0;
#pragma omp parallel for reduction(+ : wrong)
    for (size_t at = 0; at < n * n; at++) {
        float sum = 0;
        for (size_t k = 0; k < n; k++) {
            sum += entry(at % n + k * n, seed_of_a) * entry(k + at / n * n, seed_of_b);
        }
        wrong += c[at] != (sum < 0 ? 0 : sum);
    }
    return wrong;
}

int main(int argc, char **argv) {
    if (argc > 2) {
        exit_with_usage(usage, argv[2]);
    }
    size_t n = argc > 1 ? parse_size(usage, argv[1], 1, 4096) : 1000;

    ferry_queue *queue = made(ferry_device_queue(made(ferry_device_find(NULL))));
    cublasHandle_t handle = NULL;
    check(ferry_enqueue_cuda(queue, open_cublas, &handle, 0));
    check(ferry_queue_wait(queue));
    printf("cuBLAS product of size %zu, on %s\n", n, ferry_device_name(ferry_queue_device(queue)));

    float *a = made(ferry_alloc(queue, n * n, sizeof *a));
    float *b = made(ferry_alloc(queue, n * n, sizeof *b));
    float *c = made(ferry_alloc(queue, n * n, sizeof *c));
    float *result = made(ferry_alloc_pinned(queue, n * n, sizeof *result));

    check(generate_launch(queue, ferry_range_1d(n * n), a, b));
    check(
        ferry_enqueue_cuda(queue, multiply, &(product){handle, c, a, b, (int)n}, sizeof(product)));
    check(rectify_launch(queue, ferry_range_1d(n * n), c));
    check(ferry_copy(queue, result, c, n * n * sizeof *c));
    check(ferry_queue_wait(queue));
    size_t wrong = count_wrong(result, n);

    check(ferry_enqueue_cuda(queue, close_cublas, handle, 0));
    check(ferry_free(queue, result));
    check(ferry_free(queue, c));
    check(ferry_free(queue, b));
    check(ferry_free(queue, a));
    check(ferry_queue_wait(queue));
    return verdict(wrong, n * n);
}
