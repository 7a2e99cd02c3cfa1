#define KEY_BITS 8
#include "sort/keys.c"

DEFINE_SORT(i8, int8_t)
DEFINE_SORT(u8, uint8_t)
