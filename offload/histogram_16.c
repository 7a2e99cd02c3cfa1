#define BITS 16
#define IS_FLOAT 0
#include "histogram/builtin.c"
