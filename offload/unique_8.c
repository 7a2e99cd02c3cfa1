#define BITS 8
#include "unique_builtin.h"
