/* Runs the tiled matrix product of matmul.h, and checks every element against a plain loop. */
#include "matmul.h"

#include "checking.h"
#include "common.h"

static const char usage[] =
    "usage: matmul [M [N [K]]]\n"
    "  M, N, K  multiply M x K by K x N; 1 to 4096; by default 700, 600 and 500\n";

/* Small whole numbers, so that no sum is rounded, whether or not the device fuses multiply-adds. */
static float *random_matrix(ferry_queue *queue, size_t count, uint64_t seed) {
    float *matrix = made(ferry_alloc_pinned(queue, count, sizeof *matrix));
    for (size_t i = 0; i < count; i++) {
        matrix[i] = (float)(int)(64 * next_random(&seed) - 32);
    }
    return matrix;
}

static size_t count_wrong(const float *c, const float *a, const float *b, size_t m, size_t n,
                          size_t k) {
    size_t wrong = 0;
#pragma omp parallel for reduction(+ : wrong)
    for (size_t col = 0; col < n; col++) {
        for (size_t row = 0; row < m; row++) {
            float sum = 0;
            for (size_t p = 0; p < k; p++) {
                sum += a[row + p * m] * b[p + col * k];
            }
            wrong += c[row + col * m] != sum;
        }
    }
    return wrong;
}

int main(int argc, char **argv) {
    if (argc > 4) {
        exit_with_usage(usage, argv[4]);
    }
    size_t m = argc > 1 ? parse_size(usage, argv[1], 1, 4096) : 700;
    size_t n = argc > 2 ? parse_size(usage, argv[2], 1, 4096) : 600;
    size_t k = argc > 3 ? parse_size(usage, argv[3], 1, 4096) : 500;

    ferry_device *device = made(ferry_device_find(NULL));
    ferry_queue *queue = made(ferry_device_queue(device));
    printf("%zu x %zu times %zu x %zu, on %s\n", m, k, k, n, ferry_device_name(device));

    float *host_a = random_matrix(queue, m * k, 1);
    float *host_b = random_matrix(queue, k * n, 2);
    float *host_c = made(ferry_alloc_pinned(queue, m * n, sizeof *host_c));
    float *a = made(ferry_clone(queue, host_a, m * k, sizeof *a));
    float *b = made(ferry_clone(queue, host_b, k * n, sizeof *b));
    float *c = made(ferry_alloc(queue, m * n, sizeof *c));
    check(matmul(queue, c, a, b, m, n, k));
    check(ferry_copy(queue, host_c, c, m * n * sizeof *c));
    check(ferry_queue_wait(queue));
    size_t wrong = count_wrong(host_c, host_a, host_b, m, n, k);

    float *arrays[] = {a, b, c, host_a, host_b, host_c};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        check(ferry_free(queue, arrays[i]));
    }
    return verdict(wrong, m * n);
}
