#define ACCUMULATOR_BITS 32
#define IS_FLOAT 0
#include "by_key_builtin.h"
