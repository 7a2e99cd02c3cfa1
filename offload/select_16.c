#define BITS 16
#include "select_builtin.h"
