#define BITS 64
#define IS_FLOAT 1
#include "histogram/builtin.c"
