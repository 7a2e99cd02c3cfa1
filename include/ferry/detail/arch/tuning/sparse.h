/* Tile shapes of the sparse product. */
#ifndef FERRY_DETAIL_ARCH_TUNING_SPARSE_H
#define FERRY_DETAIL_ARCH_TUNING_SPARSE_H

#include <ferry/detail/arch/tuning/choice.h>

#ifndef FERRY_DETAIL_CSR_THREADS
#define FERRY_DETAIL_CSR_THREADS 256
#define FERRY_DETAIL_CSR_LOADS 8
#define FERRY_DETAIL_CSR_RESIDENT_THREADS 1280

/* How many entries ahead of its own a group warms the cache. */
#define FERRY_DETAIL_CSR_AHEAD(architecture) FERRY_DETAIL_TUNED(architecture, 0, 0)
#endif

/* A tile starts early if that saves cutting a row, by up to so many entries. */
#define FERRY_DETAIL_CSR_SLACK 64

#define FERRY_DETAIL_CSR_CPU_TILE 4096

#endif
