#define BITS 8
#include "select_builtin.h"
