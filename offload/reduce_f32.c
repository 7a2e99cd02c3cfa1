#define SUFFIX f32
#define ELEMENT float
#define ELEMENT_BITS 32
#define IS_FLOAT 1
#include "reduce/builtin.c"
