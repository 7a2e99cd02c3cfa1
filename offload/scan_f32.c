#define ACCUMULATOR_BITS 32
#define IS_FLOAT 1
#include "scan/builtin.c"
