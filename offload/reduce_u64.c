#define SUFFIX u64
#define ELEMENT uint64_t
#define ELEMENT_BITS 64
#define IS_FLOAT 0
#include "reduce/builtin.c"
