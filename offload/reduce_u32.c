#define SUFFIX u32
#define ELEMENT uint32_t
#define ELEMENT_BITS 32
#define IS_FLOAT 0
#include "reduce/builtin.c"
