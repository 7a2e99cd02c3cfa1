/* The real or complex type that REAL and IS_COMPLEX describe, and its arithmetic in kernels. */
#ifndef FERRY_OFFLOAD_LINEAR_NUMBER_H
#define FERRY_OFFLOAD_LINEAR_NUMBER_H

#include "linear/host.h"

#include <ferry/detail/algo/common/support.h>

#define NAMED(prefix) FERRY_DETAIL_JOIN(prefix, SUFFIX)

typedef struct wide_complex {
    double real, imaginary;
} wide_complex;

/* A coefficient. The power of two is 1, unless the rest would leave the range of a float. */
typedef struct multiplier {
    REAL real, imaginary, power;
} multiplier;

/* C's own product of complex numbers calls a library, which recovers infinities. */
#if IS_COMPLEX
typedef REAL _Complex public_number;
typedef struct number {
    REAL real, imaginary;
} number;

FERRY_DETAIL_INLINE number plus(number a, number b) {
    return (number){a.real + b.real, a.imaginary + b.imaginary};
}

FERRY_DETAIL_INLINE number times(number a, number b) {
    return (number){a.real * b.real - a.imaginary * b.imaginary,
                    a.real * b.imaginary + a.imaginary * b.real};
}

/* A real factor must not make a NaN of an infinite part. */
FERRY_DETAIL_INLINE number scaled(multiplier a, number x) {
    x = (number){a.power * x.real, a.power * x.imaginary};
    return a.imaginary == 0 ? (number){a.real * x.real, a.real * x.imaginary}
                            : times((number){a.real, a.imaginary}, x);
}

FERRY_DETAIL_INLINE number combination(multiplier a, number x, multiplier b, number y) {
    return plus(scaled(a, x), scaled(b, y));
}
#else
typedef REAL public_number;
typedef REAL number;

FERRY_DETAIL_INLINE number plus(number a, number b) {
    return a + b;
}

FERRY_DETAIL_INLINE number times(number a, number b) {
    return a * b;
}

FERRY_DETAIL_INLINE number scaled(multiplier a, number x) {
    return a.real * (a.power * x);
}

FERRY_DETAIL_INLINE number combination(multiplier a, number x, multiplier b, number y) {
    return a.real * (a.power * x) + b.real * (b.power * y);
}
#endif

FERRY_DETAIL_INLINE bool is_zero(multiplier a) {
    return a.real == 0 && a.imaginary == 0;
}

static const ferry_detail_number own_type = NAMED(ferry_detail_number_);

FERRY_DETAIL_INLINE wide_complex read_number(uintptr_t address, ferry_detail_number type) {
    bool is_complex = IS_COMPLEX && type >= ferry_detail_number_cf32;
    if (type == ferry_detail_number_f32 || type == ferry_detail_number_cf32) {
        const FERRY_DETAIL_GLOBAL float *parts = (const FERRY_DETAIL_GLOBAL float *)address;
        return (wide_complex){parts[0], is_complex ? parts[1] : 0};
    }
    const FERRY_DETAIL_GLOBAL double *parts = (const FERRY_DETAIL_GLOBAL double *)address;
    return (wide_complex){parts[0], is_complex ? parts[1] : 0};
}

/* Smith's method, which squares nothing. */
FERRY_DETAIL_INLINE wide_complex divided(wide_complex a, wide_complex b) {
    if (a.real == 0 && a.imaginary == 0 && !__builtin_isunordered(b.real, b.imaginary)) {
        return a;
    }
    if (b.imaginary == 0) {
        return (wide_complex){a.real / b.real, a.imaginary == 0 ? 0 : a.imaginary / b.real};
    }
    if (__builtin_fabs(b.real) < __builtin_fabs(b.imaginary)) {
        a = (wide_complex){a.imaginary, -a.real};
        b = (wide_complex){b.imaginary, -b.real};
    }
    double ratio = b.imaginary / b.real, scale = b.real + b.imaginary * ratio;
    return (wide_complex){(a.real + a.imaginary * ratio) / scale,
                          (a.imaginary - a.real * ratio) / scale};
}

FERRY_DETAIL_INLINE multiplier narrowed(double real, double imaginary) {
#if REAL_BITS == 32
    double size = __builtin_fabs(real) + __builtin_fabs(imaginary), inverse = 1;
    float power = 1;
    if (size != 0 && (size < 0x1p-126 || size > 0x1p127)) {
        power = size < 1 ? 0x1p-126f : 0x1p126f;
        inverse = size < 1 ? 0x1p126 : 0x1p-126;
    }
    return (multiplier){(float)(real * inverse), (float)(imaginary * inverse), power};
#else
    return (multiplier){real, imaginary, 1};
#endif
}

FERRY_DETAIL_INLINE multiplier value_of(ferry_factor factor) {
    wide_complex value = {1, 0};
    if (factor.numerator != 0) {
        value = read_number(factor.numerator, factor.numerator_type);
    }
    if (factor.denominator != 0) {
        value = divided(value, read_number(factor.denominator, factor.denominator_type));
    }
    if (!IS_COMPLEX || (factor.imaginary == 0 && value.imaginary == 0)) {
        return narrowed(factor.real * value.real, 0);
    }
    return narrowed(factor.real * value.real - factor.imaginary * value.imaginary,
                    factor.real * value.imaginary + factor.imaginary * value.real);
}

#endif
