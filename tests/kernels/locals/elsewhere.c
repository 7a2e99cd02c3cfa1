/* A function whose body the kernels' own file cannot see. */
#include "elsewhere.h"

#pragma omp declare target
void count_from(uint32_t *cells, uint32_t first) {
    for (uint32_t i = 0; i < HELD; i++) {
        cells[i] = first + i;
    }
}
#pragma omp end declare target
