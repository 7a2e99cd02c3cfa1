#define BITS 64
#include "select/builtin.c"
