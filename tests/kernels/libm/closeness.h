#ifndef TEST_KERNELS_CLOSENESS_H
#define TEST_KERNELS_CLOSENESS_H

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* Whether `got` is within 16 units of the last place of `wanted`, and alike if either is special.
 */
static inline bool is_close(double got, double wanted, bool is_float) {
    if (isnan(got) || isnan(wanted)) {
        return isnan(got) && isnan(wanted);
    }
    double unit = is_float ? fmax(FLT_EPSILON * fabs(wanted), FLT_TRUE_MIN)
                           : fmax(DBL_EPSILON * fabs(wanted), DBL_TRUE_MIN);
    return !signbit(got) == !signbit(wanted) &&
           (got == wanted || (isfinite(wanted) && fabs(got - wanted) <= 16 * unit));
}

#endif
