#define ACCUMULATOR_BITS 64
#define IS_FLOAT 0
#include "scan/segments.c"
