/* Kernels that a GPU cannot run. */
#include <ferry/kernel.h>
#include <omp.h>

static inline void varying(ferry_item it, int *out, int n) {
    int cells[n];
    for (int k = 0; k < n; k++) {
        cells[k * 7 % n] = k;
    }
    out[ferry_global_id(it, 0)] = cells[out[0]];
}
FERRY_KERNEL(varying, int *, int);

static const int digits[] = {3, 1, 4, 1, 5};

static inline void look_up(ferry_item it, int *out) {
    out[ferry_global_id(it, 0)] = digits[ferry_global_id(it, 0)];
}
FERRY_KERNEL(look_up, int *);

static inline void nesting(ferry_item it, int *out) {
    out[ferry_global_id(it, 0)] = omp_get_level();
}
FERRY_KERNEL(nesting, int *);

static inline void spreading(ferry_item it, int *out) {
#pragma omp distribute
    for (int k = 0; k < 4; k++) {
        out[4 * ferry_global_id(it, 0) + k] = k;
    }
}
FERRY_KERNEL(spreading, int *);

int main(void) {
    ferry_range range = ferry_range_1d(1);
    return varying_launch(NULL, range, NULL, 1) || look_up_launch(NULL, range, NULL) ||
           nesting_launch(NULL, range, NULL) || spreading_launch(NULL, range, NULL);
}
