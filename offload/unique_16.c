#define BITS 16
#include "select/unique.c"
