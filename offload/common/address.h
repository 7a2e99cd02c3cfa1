/* Kernels get their arrays as addresses. */
#ifndef FERRY_OFFLOAD_COMMON_ADDRESS_H
#define FERRY_OFFLOAD_COMMON_ADDRESS_H

#include <ferry/detail/algo/common/support.h>

#define AT(type, address, index) (((FERRY_DETAIL_GLOBAL type *)(address))[index])

#endif
