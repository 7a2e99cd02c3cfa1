/* A thread's floating-point mode: rounding, flushing of subnormals, and traps.
 *
 * A program sets it with fesetround(), or by linking with -ffast-math, and new threads inherit it.
 * Kernels and Ferry's own arithmetic run in the default mode, which is also a GPU's. */
#ifndef FERRY_BASE_FLOAT_MODE_H
#define FERRY_BASE_FLOAT_MODE_H

#include <fenv.h>

/* Returns the mode to restore. Arithmetic in the caller itself needs FENV_ACCESS, or the compiler
 * may move it across these calls. */
static inline femode_t ferry_use_default_float_mode(void) {
    femode_t previous;
    fegetmode(&previous);
    fesetmode(FE_DFL_MODE);
    return previous;
}

static inline void ferry_restore_float_mode(femode_t previous) {
    fesetmode(&previous);
}

#endif
