#define ACCUMULATOR_BITS 64
#define IS_FLOAT 1
#include "by_key_builtin.h"
