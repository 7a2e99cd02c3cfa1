#define ACCUMULATOR_BITS 32
#define IS_FLOAT 0
#include "scan/builtin.c"
