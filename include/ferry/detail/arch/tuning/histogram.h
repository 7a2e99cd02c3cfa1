/* Shapes of the histogram's kernels. bench/sweeps/histogram.c measures others. */
#ifndef FERRY_DETAIL_ARCH_TUNING_HISTOGRAM_H
#define FERRY_DETAIL_ARCH_TUNING_HISTOGRAM_H

/* A load is 16 bytes of an array, or one call of a function. */
#define FERRY_DETAIL_HISTOGRAM_THREADS 512
#define FERRY_DETAIL_HISTOGRAM_LOADS 4
#define FERRY_DETAIL_HISTOGRAM_GROUPS_PER_UNIT 2

/* With a copy of each counter in every bank of shared memory, no two lanes collide. */
#define FERRY_DETAIL_HISTOGRAM_GROUP_COPIES 32

/* On a CPU, an increment must wait for an earlier one of the same counter. */
#define FERRY_DETAIL_HISTOGRAM_CORE_COPIES 4
#define FERRY_DETAIL_HISTOGRAM_CORE_BLOCK 256

#endif
