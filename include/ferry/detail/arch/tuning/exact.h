/* Shapes of the exact sums. bench/sweeps/exact.c measures others. */
#ifndef FERRY_DETAIL_ARCH_TUNING_EXACT_H
#define FERRY_DETAIL_ARCH_TUNING_EXACT_H

#define FERRY_DETAIL_EXACT_THREADS 256
/* What a thread has in flight, from both inputs together. */
#define FERRY_DETAIL_EXACT_THREAD_BYTES 64
#define FERRY_DETAIL_EXACT_GROUPS_PER_UNIT 4

/* On a CPU: the least that a thread is given, and the least that repays clearing its bins. */
#define FERRY_DETAIL_EXACT_PART_ELEMENTS 8192
#define FERRY_DETAIL_EXACT_BINNED_ELEMENTS 1024

#endif
