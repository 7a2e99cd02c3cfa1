#define SUFFIX u16
#define ELEMENT uint16_t
#define ELEMENT_BITS 16
#define IS_FLOAT 0
#include "reduce/builtin.c"
