#define SUFFIX i16
#define ELEMENT int16_t
#define ELEMENT_BITS 16
#define IS_FLOAT 0
#include "reduce/builtin.c"
