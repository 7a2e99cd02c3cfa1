#define SUFFIX u8
#define ELEMENT uint8_t
#define ELEMENT_BITS 8
#define IS_FLOAT 0
#include "reduce/builtin.c"
