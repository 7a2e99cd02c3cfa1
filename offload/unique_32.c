#define BITS 32
#include "unique_builtin.h"
