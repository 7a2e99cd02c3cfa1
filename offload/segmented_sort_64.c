#define KEY_BITS 64
#define IS_FLOAT 0
#include "merge/segmented_sort.c"
