#define KEY_BITS 8
#define IS_FLOAT 0
#include "merge/segmented_sort.c"
