/* The tile shape of gather and scatter on a GPU. A load is one word of up to 16 bytes. */
#ifndef FERRY_DETAIL_ARCH_TUNING_GATHER_H
#define FERRY_DETAIL_ARCH_TUNING_GATHER_H

#define FERRY_DETAIL_GATHER_THREADS 256
#define FERRY_DETAIL_GATHER_LOADS 4

/* On a CPU: how many indices ahead it prefetches, unless the indexed array has so few bytes. */
#define FERRY_DETAIL_GATHER_AHEAD 64
#define FERRY_DETAIL_GATHER_CACHED_BYTES (256 << 10)

#endif
