#define KEY_BITS 64
#define IS_FLOAT 0
#include "merge/builtin.c"
