#define BITS 64
#include "unique_builtin.h"
