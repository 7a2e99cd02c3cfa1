#define BITS 32
#include "select_builtin.h"
