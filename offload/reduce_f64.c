#define SUFFIX f64
#define ELEMENT double
#define ELEMENT_BITS 64
#define IS_FLOAT 1
#include "reduce/builtin.c"
