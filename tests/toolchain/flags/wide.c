/* A kernel whose numbers a GPU lacks. */
#include <ferry/kernel.h>

static inline void adding(ferry_item it, double *cells, int n) {
    long double sum = 0;
    for (int k = 0; k < n; k++) {
        sum += cells[k];
    }
    cells[ferry_global_id(it, 0)] = (double)sum;
}
FERRY_KERNEL(adding, double *, int);

int main(void) {
    return adding_launch(NULL, ferry_range_1d(1), NULL, 1);
}
