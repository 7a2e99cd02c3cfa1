#define BITS 32
#define IS_FLOAT 0
#include "histogram/builtin.c"
