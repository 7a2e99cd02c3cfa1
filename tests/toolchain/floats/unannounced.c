/* Compiled with flags that relax floats, and define no macro to say so. */
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "This file is for the other flags."
#endif

#include "common.h"
