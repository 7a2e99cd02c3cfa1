/* Tile shapes of the sparse product. */
#ifndef FERRY_DETAIL_ARCH_TUNING_SPARSE_H
#define FERRY_DETAIL_ARCH_TUNING_SPARSE_H

#define FERRY_DETAIL_CSR_THREADS 128
#define FERRY_DETAIL_CSR_BYTES_FOR_A_THREAD 96

/* More would take the cache that scattered columns need for shared memory. */
#define FERRY_DETAIL_CSR_RESIDENT_THREADS 1024

/* A tile starts early if that saves cutting a row, by up to so many entries. */
#define FERRY_DETAIL_CSR_SLACK 64

#define FERRY_DETAIL_CSR_CPU_TILE 4096

#endif
