#define BITS 64
#include "select/unique.c"
