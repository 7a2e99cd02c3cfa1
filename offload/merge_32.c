#define KEY_BITS 32
#define IS_FLOAT 0
#include "merge/builtin.c"
