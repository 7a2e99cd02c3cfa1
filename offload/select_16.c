#define BITS 16
#include "select/builtin.c"
