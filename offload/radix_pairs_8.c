#define KEY_BITS 8
#include "sort/pairs.c"

DEFINE_SORT(i8, int8_t)
DEFINE_SORT(u8, uint8_t)
