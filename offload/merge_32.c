#define KEY_BITS 32
#define IS_FLOAT 0
#include "merge_builtin.h"
