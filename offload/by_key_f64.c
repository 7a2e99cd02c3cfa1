#define ACCUMULATOR_BITS 64
#define IS_FLOAT 1
#include "scan/by_key.c"
