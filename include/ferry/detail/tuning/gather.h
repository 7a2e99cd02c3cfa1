/* The tile shape of gather and scatter on a GPU. A load is one word of up to 16 bytes. */
#ifndef FERRY_DETAIL_TUNING_GATHER_H
#define FERRY_DETAIL_TUNING_GATHER_H

#define FERRY_DETAIL_GATHER_THREADS 256
#define FERRY_DETAIL_GATHER_LOADS 4

#endif
