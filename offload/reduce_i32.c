#define SUFFIX i32
#define ELEMENT int32_t
#define ELEMENT_BITS 32
#define IS_FLOAT 0
#include "reduce/builtin.c"
