#define KEY_BITS 16
#include "sort/pairs.c"

DEFINE_SORT(i16, int16_t)
DEFINE_SORT(u16, uint16_t)
