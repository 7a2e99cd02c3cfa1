#define BITS 8
#define IS_FLOAT 0
#include "histogram/builtin.c"
