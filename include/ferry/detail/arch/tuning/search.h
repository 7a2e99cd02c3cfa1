/* Shapes of the binary searches. bench/sweeps/search.c measures others. */
#ifndef FERRY_DETAIL_ARCH_TUNING_SEARCH_H
#define FERRY_DETAIL_ARCH_TUNING_SEARCH_H

#define FERRY_DETAIL_SEARCH_THREADS 256
/* The searches that one thread, or one core, takes a step further together. */
#define FERRY_DETAIL_SEARCH_PER_THREAD 1
#define FERRY_DETAIL_SEARCH_PER_CORE 16

/* A search costs more than an element of other algorithms, so threads pay off sooner. */
#define FERRY_DETAIL_SEARCH_SERIAL_BELOW 512

#endif
