#define ELEMENT float
#define SUFFIX f32
#include "exact/builtin.c"
