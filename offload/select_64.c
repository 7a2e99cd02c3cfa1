#define BITS 64
#include "select_builtin.h"
