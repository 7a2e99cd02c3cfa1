/* The tile shape of gather and scatter on a GPU. A load is one word of up to 16 bytes. */
#ifndef FERRY_DETAIL_ARCH_TUNING_GATHER_H
#define FERRY_DETAIL_ARCH_TUNING_GATHER_H

#define FERRY_DETAIL_GATHER_THREADS 256
#define FERRY_DETAIL_GATHER_LOADS 4

/* On a CPU: how many elements ahead a scatter asks for the place of its store. */
#define FERRY_DETAIL_SCATTER_AHEAD 32

#endif
