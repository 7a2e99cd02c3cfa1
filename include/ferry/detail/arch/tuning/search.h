/* Shapes of the binary searches. bench/sweeps/search.c measures others. */
#ifndef FERRY_DETAIL_ARCH_TUNING_SEARCH_H
#define FERRY_DETAIL_ARCH_TUNING_SEARCH_H

#define FERRY_DETAIL_SEARCH_THREADS 256
/* The searches that one thread, or one core, takes a step further together. */
#define FERRY_DETAIL_SEARCH_PER_THREAD 1
#define FERRY_DETAIL_SEARCH_PER_CORE 16

/* On a GPU, each group copies an array of up to these bytes to its shared memory. */
#define FERRY_DETAIL_SHORT_SEARCH_BYTES (24 << 10)
#define FERRY_DETAIL_SHORT_SEARCH_PER_THREAD 4
#define FERRY_DETAIL_SHORT_SEARCH_GROUPS_PER_UNIT 16

/* A search costs more than an element of other algorithms, so threads pay off sooner. */
#define FERRY_DETAIL_SEARCH_SERIAL_BELOW 512

#endif
