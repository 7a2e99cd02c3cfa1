/* The instances of the radix sort, for each width of key. */
#ifndef FERRY_OFFLOAD_COMMON_RADIX_H
#define FERRY_OFFLOAD_COMMON_RADIX_H

#include <ferry/detail/algo/sort/plan.h>

/* Those with values of 4 and of 8 bytes. */
typedef struct ferry_radix_pairs {
    ferry_detail_radix_instance *narrow, *wide;
} ferry_radix_pairs;

ferry_detail_radix_instance ferry_radix_keys_8, ferry_radix_keys_16, ferry_radix_keys_32,
    ferry_radix_keys_64;

ferry_radix_pairs ferry_radix_pairs_8(void);
ferry_radix_pairs ferry_radix_pairs_16(void);
ferry_radix_pairs ferry_radix_pairs_32(void);
ferry_radix_pairs ferry_radix_pairs_64(void);

#endif
