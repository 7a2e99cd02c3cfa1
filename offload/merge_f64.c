#define KEY_BITS 64
#define IS_FLOAT 1
#include "merge/builtin.c"
