#define KEY_BITS 32
#define IS_FLOAT 0
#include "merge/segmented_sort.c"
