/* Shapes of the adjacent difference. bench/sweeps/adjacent.c measures others. */
#ifndef FERRY_DETAIL_ARCH_TUNING_ADJACENT_H
#define FERRY_DETAIL_ARCH_TUNING_ADJACENT_H

#define FERRY_DETAIL_ADJACENT_THREADS 256
/* Of 16 bytes each, or of one element if such do not tile that. */
#define FERRY_DETAIL_ADJACENT_LOADS 2

#define FERRY_DETAIL_ADJACENT_CORE_ELEMENTS 8192

#endif
