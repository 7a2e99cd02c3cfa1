#define KEY_BITS 16
#define IS_FLOAT 0
#include "merge/builtin.c"
