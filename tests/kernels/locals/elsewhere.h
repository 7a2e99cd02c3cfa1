#ifndef TEST_KERNELS_ELSEWHERE_H
#define TEST_KERNELS_ELSEWHERE_H

#include <stdint.h>

enum { HELD = 16 };

/* Sets cells[i] to first + i. */
void count_from(uint32_t *cells, uint32_t first);

#endif
