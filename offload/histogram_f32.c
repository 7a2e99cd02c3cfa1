#define BITS 32
#define IS_FLOAT 1
#include "histogram/builtin.c"
