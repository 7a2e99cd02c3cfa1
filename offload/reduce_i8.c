#define SUFFIX i8
#define ELEMENT int8_t
#define ELEMENT_BITS 8
#define IS_FLOAT 0
#include "reduce/builtin.c"
