#define BITS 32
#include "select/unique.c"
