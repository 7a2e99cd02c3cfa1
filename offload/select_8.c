#define BITS 8
#include "select/builtin.c"
