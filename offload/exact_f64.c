#define ELEMENT double
#define SUFFIX f64
#include "exact/builtin.c"
