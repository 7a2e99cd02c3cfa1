/* Kernels that would need OpenMP's device runtime. The test reads their GPU code. */
#include <ferry/kernel.h>

static void count_up(int *row, int n) {
#pragma omp parallel for
    for (int k = 0; k < n; k++) {
        row[k] = 123456789;
    }
}

static inline void nested(ferry_item it, int *rows, int n) {
    count_up(rows + (ferry_global_id(it, 0) * (size_t)n), n);
}
FERRY_KERNEL(nested, int *, int);

static inline void escaping(ferry_item it, int *out, int k) {
    int a[8] = {987654321}, b[8] = {0};
    int *volatile rows[2] = {a, b};
    out[ferry_global_id(it, 0)] = rows[k % 2][k / 2];
}
FERRY_KERNEL(escaping, int *, int);

int main(void) {
    ferry_range range = ferry_range_1d(1);
    return nested_launch(NULL, range, NULL, 1) || escaping_launch(NULL, range, NULL, 1);
}
