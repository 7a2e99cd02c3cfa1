#define ACCUMULATOR_BITS 32
#define IS_FLOAT 0
#include "scan/by_key.c"
