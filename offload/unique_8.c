#define BITS 8
#include "select/unique.c"
