#define BITS 64
#define IS_FLOAT 0
#include "histogram/builtin.c"
