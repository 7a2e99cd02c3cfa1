#define KEY_BITS 32
#include "sort/keys.c"

DEFINE_SORT(i32, int32_t)
DEFINE_SORT(u32, uint32_t)
DEFINE_SORT(f32, float)
