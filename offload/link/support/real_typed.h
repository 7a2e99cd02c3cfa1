/* The functions of real.c that have a version for each type, REAL, which NAME() names. */

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define OWN(name) JOIN(ferry_gpu_, NAME(name))
#define DEFINE(type, name, value, ...)                                                             \
    type OWN(name)(__VA_ARGS__) {                                                                  \
        return value;                                                                              \
    }
#define UNARY(name) DEFINE(REAL, name, NAME(name)(x), REAL x)
#define BINARY(name) DEFINE(REAL, name, NAME(name)(x, y), REAL x, REAL y)

/* Clang's <math.h> has these for direct calls, but not for pointers or builtins. */
UNARY(acos)
UNARY(acosh)
UNARY(asin)
UNARY(asinh)
UNARY(atan)
UNARY(atanh)
UNARY(cbrt)
UNARY(ceil)
UNARY(cos)
UNARY(cosh)
UNARY(erf)
UNARY(erfc)
UNARY(exp)
UNARY(exp10)
UNARY(exp2)
UNARY(expm1)
UNARY(fabs)
UNARY(floor)
UNARY(j0)
UNARY(j1)
UNARY(lgamma)
UNARY(log)
UNARY(log10)
UNARY(log1p)
UNARY(log2)
UNARY(logb)
UNARY(nearbyint)
UNARY(rint)
UNARY(round)
DEFINE(REAL, roundeven, __builtin_elementwise_roundeven(x), REAL x)
UNARY(sin)
UNARY(sinh)
UNARY(sqrt)
UNARY(tan)
UNARY(tanh)
UNARY(tgamma)
UNARY(trunc)
UNARY(y0)
UNARY(y1)
BINARY(atan2)
BINARY(copysign)
BINARY(fdim)
BINARY(fmax)
BINARY(fmin)
BINARY(fmod)
BINARY(hypot)
BINARY(nextafter)
BINARY(pow)
BINARY(remainder)
DEFINE(int, ilogb, NAME(ilogb)(x), REAL x)
DEFINE(long, lrint, NAME(llrint)(x), REAL x)
DEFINE(long, lround, NAME(llround)(x), REAL x)
DEFINE(long long, llrint, NAME(llrint)(x), REAL x)
DEFINE(long long, llround, NAME(llround)(x), REAL x)
DEFINE(REAL, fma, NAME(fma)(x, y, z), REAL x, REAL y, REAL z)
DEFINE(REAL, frexp, NAME(frexp)(x, exponent), REAL x, int *exponent)
DEFINE(REAL, ldexp, NAME(ldexp)(x, exponent), REAL x, int exponent)
DEFINE(REAL, scalbn, NAME(scalbn)(x, exponent), REAL x, int exponent)
DEFINE(REAL, scalbln, NAME(scalbln)(x, exponent), REAL x, long exponent)
DEFINE(REAL, modf, NAME(modf)(x, whole), REAL x, REAL *whole)
DEFINE(REAL, remquo, NAME(remquo)(x, y, quotient), REAL x, REAL y, int *quotient)
DEFINE(REAL, jn, NAME(jn)(order, x), int order, REAL x)
DEFINE(REAL, yn, NAME(yn)(order, x), int order, REAL x)

void OWN(sincos)(REAL x, REAL *sine, REAL *cosine) {
    NAME(sincos)(x, sine, cosine);
}

/* It lacks the rest. */
DEFINE(REAL, nan, NAN, const char *payload)
DEFINE(int, finite, isfinite(x), REAL x)
DEFINE(int, isnan, isnan(x), REAL x)
DEFINE(int, isinf, __builtin_isinf_sign(x), REAL x)
DEFINE(REAL, gamma, NAME(lgamma)(x), REAL x)
DEFINE(REAL, drem, NAME(remainder)(x, y), REAL x, REAL y)
DEFINE(REAL, nextup, NAME(nextafter)(x, INFINITY), REAL x)
DEFINE(REAL, nextdown, NAME(nextafter)(x, -INFINITY), REAL x)
DEFINE(REAL, significand, x == 0 || !isfinite(x) ? x : NAME(scalbn)(x, -NAME(ilogb)(x)), REAL x)

long OWN(llogb)(REAL x) {
    if (x == 0 || isnan(x)) {
        return LONG_MIN;
    }
    return isinf(x) ? LONG_MAX : NAME(ilogb)(x);
}

REAL OWN(scalb)(REAL x, REAL exponent) {
    const REAL beyond_any = 65536;
    if (isinf(exponent)) {
        return exponent > 0 ? x * exponent : x / -exponent;
    }
    if (exponent != NAME(rint)(exponent)) {
        return NAN;
    }
    return NAME(scalbn)(x, (int)NAME(fmax)(-beyond_any, NAME(fmin)(exponent, beyond_any)));
}

/* For numbers, with -0 below +0. */
static bool NAME(is_below)(REAL x, REAL y, bool by_magnitude) {
    if (by_magnitude && NAME(fabs)(x) != NAME(fabs)(y)) {
        return NAME(fabs)(x) < NAME(fabs)(y);
    }
    return x == y ? signbit(x) && !signbit(y) : x < y;
}

static REAL NAME(extreme)(REAL x, REAL y, bool greatest, bool by_magnitude, bool skips_nan) {
    if (isnan(x) || isnan(y)) {
        return (bool)isnan(x) == skips_nan ? y : x;
    }
    return NAME(is_below)(x, y, by_magnitude) == greatest ? y : x;
}

#define EXTREMES(greatest, least, by_magnitude, skips_nan)                                         \
    DEFINE(REAL, greatest, NAME(extreme)(x, y, true, by_magnitude, skips_nan), REAL x, REAL y)     \
    DEFINE(REAL, least, NAME(extreme)(x, y, false, by_magnitude, skips_nan), REAL x, REAL y)

EXTREMES(fmaximum, fminimum, false, false)
EXTREMES(fmaximum_num, fminimum_num, false, true)
EXTREMES(fmaximum_mag, fminimum_mag, true, false)
EXTREMES(fmaximum_mag_num, fminimum_mag_num, true, true)
EXTREMES(fmaxmag, fminmag, true, true)

/* An integer that sorts as IEEE 754's total order does. */
static int64_t NAME(rank)(REAL x) {
    REAL magnitude = NAME(fabs)(x);
    int64_t bits = 0;
    __builtin_memcpy(&bits, &magnitude, sizeof magnitude);
    return signbit(x) ? -1 - bits : bits;
}

DEFINE(int, totalorder, NAME(rank)(*x) <= NAME(rank)(*y), const REAL *x, const REAL *y)
DEFINE(int, totalordermag, NAME(rank)(NAME(fabs)(*x)) <= NAME(rank)(NAME(fabs)(*y)), const REAL *x,
       const REAL *y)

int OWN(canonicalize)(REAL *to, const REAL *from) {
    *to = isnan(*from) ? *from + *from : *from;
    return 0;
}

#undef REAL
#undef NAME
