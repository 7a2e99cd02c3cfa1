/* <complex.h> for GPUs. The plugin gives ferry_gpu_NAME to code that calls NAME.
 *
 * The inverse functions use the formulas of W. Kahan's "Branch cuts for complex elementary
 * functions". Infinities, NaNs and the signs of zeros follow Annex G of the C standard.
 */
#include <complex.h>
#include <math.h>
#include <stdbool.h>

#pragma STDC FP_CONTRACT OFF
#pragma omp begin declare target

#define PAIR(x, y) __builtin_complex((double)(x), (double)(y))
#define LN_2 0.69314718055994530942
#define LN_10 2.30258509299404568402
#define HALF_PI 1.57079632679489661923

/* Beyond these, a square or a sum may overflow, or lose bits to underflow. */
#define LARGE 0x1p500
#define SMALL 0x1p-500
/* exp() of more than this is close to overflow. */
#define LARGE_EXPONENT 700.0

static double complex swapped(double complex z) {
    return PAIR(__builtin_cimag(z), __builtin_creal(z));
}

/* factor * exp(x) * value, which may be finite where exp(x) is not. */
static double times_exp(double factor, double x, double value) {
    if (x <= LARGE_EXPONENT) {
        return factor * exp(x) * value;
    }
    double root = exp(x / 4);
    return value * root * (factor * root) * root * root;
}

static double complex exponential(double x, double y) {
    if (y == 0) {
        return PAIR(exp(x), y);
    }
    if (isinf(x) && !isfinite(y)) {
        return x < 0 ? PAIR(0, copysign(0, y)) : PAIR(x, NAN);
    }
    return PAIR(times_exp(1, x, cos(y)), times_exp(1, x, sin(y)));
}

static double times_cosh(double x, double value) {
    return fabs(x) > LARGE_EXPONENT ? times_exp(0.5, fabs(x), value) : cosh(x) * value;
}

static double times_sinh(double x, double value) {
    return fabs(x) > LARGE_EXPONENT ? times_exp(copysign(0.5, x), fabs(x), value) : sinh(x) * value;
}

static double complex hyperbolic_cosine(double x, double y) {
    if (y == 0) {
        return PAIR(cosh(x), copysign(1, x) * y);
    }
    if (!isfinite(y)) {
        return PAIR(isinf(x) ? INFINITY : NAN, x == 0 ? 0 : NAN);
    }
    return PAIR(times_cosh(x, cos(y)), times_sinh(x, sin(y)));
}

static double complex hyperbolic_sine(double x, double y) {
    if (y == 0) {
        return PAIR(sinh(x), y);
    }
    if (!isfinite(y)) {
        return PAIR(x == 0 || isinf(x) ? x : NAN, NAN);
    }
    return PAIR(times_sinh(x, cos(y)), times_cosh(x, sin(y)));
}

static double complex hyperbolic_tangent(double x, double y) {
    const double saturated = 22; /* tanh() of this rounds to 1 */
    if (y == 0) {
        return PAIR(tanh(x), y);
    }
    if (!isfinite(y)) {
        return isinf(x) ? PAIR(copysign(1, x), copysign(0, y)) : PAIR(x == 0 ? x : NAN, NAN);
    }
    double sine = sin(y), cosine = cos(y);
    if (fabs(x) > saturated) {
        double decay = exp(-fabs(x));
        return PAIR(copysign(1, x), 4 * sine * cosine * decay * decay);
    }
    double growth = sinh(x), denominator = (growth * growth) + (cosine * cosine);
    return PAIR(growth * (cosh(x) / denominator), sine * (cosine / denominator));
}

static double complex square_root(double x, double y) {
    if (isinf(y)) {
        return PAIR(INFINITY, y);
    }
    if (isinf(x)) {
        double vanishing = isnan(y) ? y : 0;
        return x > 0 ? PAIR(x, copysign(vanishing, y)) : PAIR(vanishing, copysign(x, y));
    }
    if (x == 0 && y == 0) {
        return PAIR(0, y);
    }
    double size = fmax(fabs(x), fabs(y));
    double scale = size < SMALL ? 0x1p60 : 1;
    scale = size > LARGE ? 0.5 : scale;
    double a = fabs(x) * scale * scale, b = y * scale * scale;
    double greater = sqrt((a + hypot(a, b)) / 2) / scale, lesser = fabs(y) / (2 * greater);
    return x >= 0 ? PAIR(greater, copysign(lesser, y)) : PAIR(lesser, copysign(greater, y));
}

/* Adds `term` to `*sum`, and returns what the rounding lost. */
static double add_exactly(double *sum, double term) {
    double total = *sum + term, added = total - *sum;
    double lost = (*sum - (total - added)) + (term - added);
    *sum = total;
    return lost;
}

static double log_of_modulus(double x, double y) {
    double size = fmax(fabs(x), fabs(y));
    if (size > LARGE) {
        return log(hypot(x / 2, y / 2)) + LN_2;
    }
    if (size < SMALL) {
        return log(hypot(x * 0x1p60, y * 0x1p60)) - (60 * LN_2);
    }
    if (size < 0.5 || size > 2) {
        return log(hypot(x, y));
    }
    /* Near the unit circle, the terms of x^2 + y^2 - 1 cancel. */
    double sum = -1;
    double lost = add_exactly(&sum, x * x);
    lost += add_exactly(&sum, y * y);
    double rest = fma(x, x, -(x * x));
    double rest_lost = add_exactly(&rest, fma(y, y, -(y * y)));
    rest_lost += add_exactly(&rest, lost);
    return log1p((sum + rest) + rest_lost) / 2;
}

static double complex logarithm(double x, double y) {
    return PAIR(log_of_modulus(x, y), atan2(y, x));
}

static bool is_large(double x, double y) {
    return fabs(x) > LARGE || fabs(y) > LARGE;
}

/* The imaginary part of asin(), and minus that of acos(), from the roots of 1 - z and 1 + z. */
static double height(double x, double y, double complex below, double complex above) {
    if (is_large(x, y)) {
        return copysign(log_of_modulus(x, y) + LN_2, y);
    }
    return asinh((__builtin_creal(below) * __builtin_cimag(above)) -
                 (__builtin_cimag(below) * __builtin_creal(above)));
}

static double complex arc_sine(double x, double y) {
    double complex below = square_root(1 - x, -y), above = square_root(1 + x, y);
    double run = (__builtin_creal(below) * __builtin_creal(above)) -
                 (__builtin_cimag(below) * __builtin_cimag(above));
    double angle = x == 0 ? x : atan2(x, is_large(x, y) ? fabs(y) : run);
    return PAIR(angle, height(x, y, below, above));
}

static double complex arc_cosine(double x, double y) {
    double complex below = square_root(1 - x, -y), above = square_root(1 + x, y);
    double angle = is_large(x, y) ? atan2(fabs(y), x)
                                  : 2 * atan2(__builtin_creal(below), __builtin_creal(above));
    return PAIR(x == 0 ? HALF_PI : angle, -height(x, y, below, above));
}

static double complex area_cosine(double x, double y) {
    double complex w = arc_cosine(x, y);
    return PAIR(fabs(__builtin_cimag(w)), copysign(__builtin_creal(w), y));
}

/* For x and y that are not negative. */
static double complex area_tangent_in_quadrant(double x, double y) {
    if (isinf(x) || isinf(y)) {
        return PAIR(0, isnan(y) ? y : HALF_PI);
    }
    if (isnan(x) || isnan(y)) {
        return PAIR(x == 0 ? 0 : NAN, NAN);
    }
    if (is_large(x, y)) {
        double half = hypot(x / 2, y / 2);
        return PAIR(x / 4 / half / half, HALF_PI);
    }
    if (x == 1 && y < SMALL) {
        return PAIR((LN_2 - log(y)) / 2, y == 0 ? 0 : HALF_PI / 2);
    }
    return PAIR(log1p(4 * x / (((1 - x) * (1 - x)) + (y * y))) / 4,
                atan2(2 * y, ((1 - x) * (1 + x)) - (y * y)) / 2);
}

static double complex area_tangent(double x, double y) {
    double complex w = area_tangent_in_quadrant(fabs(x), fabs(y));
    return PAIR(copysign(__builtin_creal(w), x), copysign(__builtin_cimag(w), y));
}

static double complex power(double complex base, double complex exponent) {
    double complex w = exponent * logarithm(__builtin_creal(base), __builtin_cimag(base));
    return exponential(__builtin_creal(w), __builtin_cimag(w));
}

/* Floats are computed as doubles, whose range and precision leave only the last rounding. */
#define FUNCTION(kind, name, value)                                                                \
    double kind ferry_gpu_##name(double complex z) {                                               \
        double x = __builtin_creal(z), y = __builtin_cimag(z);                                     \
        (void)x, (void)y;                                                                          \
        return value;                                                                              \
    }                                                                                              \
    float kind ferry_gpu_##name##f(float complex z) {                                              \
        return (float kind)ferry_gpu_##name(z);                                                    \
    }

/* Clang calls these for * and /. Its own <complex.h> defines them, but a file need not include it.
 */
#define OPERATOR(type, name, operator)                                                             \
    type complex ferry_gpu_##name(type a, type b, type c, type d) {                                \
        return __builtin_complex(a, b) operator __builtin_complex(c, d);                           \
    }

FUNCTION(, creal, x)
FUNCTION(, cimag, y)
FUNCTION(, cabs, hypot(x, y))
FUNCTION(, carg, atan2(y, x))
FUNCTION(complex, conj, PAIR(x, -y))
FUNCTION(complex, cproj, isinf(x) || isinf(y) ? PAIR(INFINITY, copysign(0, y)) : z)
FUNCTION(complex, cexp, exponential(x, y))
FUNCTION(complex, clog, logarithm(x, y))
FUNCTION(complex, clog10, logarithm(x, y) / LN_10)
FUNCTION(complex, csqrt, square_root(x, y))
FUNCTION(complex, ccosh, hyperbolic_cosine(x, y))
FUNCTION(complex, csinh, hyperbolic_sine(x, y))
FUNCTION(complex, ctanh, hyperbolic_tangent(x, y))
FUNCTION(complex, ccos, hyperbolic_cosine(-y, x))
FUNCTION(complex, csin, swapped(hyperbolic_sine(y, x)))
FUNCTION(complex, ctan, swapped(hyperbolic_tangent(y, x)))
FUNCTION(complex, cacos, arc_cosine(x, y))
FUNCTION(complex, casin, arc_sine(x, y))
FUNCTION(complex, catan, swapped(area_tangent(y, x)))
FUNCTION(complex, cacosh, area_cosine(x, y))
FUNCTION(complex, casinh, swapped(arc_sine(y, x)))
FUNCTION(complex, catanh, area_tangent(x, y))
OPERATOR(double, __muldc3, *)
OPERATOR(double, __divdc3, /)
OPERATOR(float, __mulsc3, *)
OPERATOR(float, __divsc3, /)

double complex ferry_gpu_cpow(double complex base, double complex exponent) {
    return power(base, exponent);
}

float complex ferry_gpu_cpowf(float complex base, float complex exponent) {
    return (float complex)power(base, exponent);
}

#pragma omp end declare target
