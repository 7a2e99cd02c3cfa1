#define SUFFIX i64
#define ELEMENT int64_t
#define ELEMENT_BITS 64
#define IS_FLOAT 0
#include "reduce/builtin.c"
