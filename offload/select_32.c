#define BITS 32
#include "select/builtin.c"
