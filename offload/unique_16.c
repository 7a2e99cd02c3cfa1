#define BITS 16
#include "unique_builtin.h"
