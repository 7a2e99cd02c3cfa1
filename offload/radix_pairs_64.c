#define KEY_BITS 64
#include "sort/pairs.c"

DEFINE_SORT(i64, int64_t)
DEFINE_SORT(u64, uint64_t)
DEFINE_SORT(f64, double)
