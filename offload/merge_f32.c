#define KEY_BITS 32
#define IS_FLOAT 1
#include "merge/builtin.c"
