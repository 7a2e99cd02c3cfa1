/* A library that uses OpenMP's devices, and was not linked with Ferry's flags. */
#include <stdint.h>

void enter_cell(const uint32_t *cell);

void enter_cell(const uint32_t *cell) {
#pragma omp target enter data map(alloc : cell[0 : 1])
}

void fetch_cell(int *cell);

void fetch_cell(int *cell) {
#pragma omp target update from(cell[0 : 1])
}
