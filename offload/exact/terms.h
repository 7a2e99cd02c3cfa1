/* Floating-point numbers and their products as integers at a bit position of a ferry_exact.
 *
 * The host and the kernels share this. Nothing here uses floating-point instructions, so rounding
 * modes and the flushing of subnormals cannot touch it. */
#ifndef FERRY_OFFLOAD_EXACT_TERMS_H
#define FERRY_OFFLOAD_EXACT_TERMS_H

#include <ferry/exact.h>

enum { exact_digit_bits = 32, exact_units_position = FERRY_EXACT_UNITS_DIGIT * exact_digit_bits };

/* For a format with these many bits of fraction and exponent: the position of the last bit of its
 * subnormals, and of its greatest numbers. */
#define EXACT_LOWEST(fraction, exponent)                                                           \
    (exact_units_position + 2 - (1 << ((exponent) - 1)) - (fraction))
#define EXACT_HIGHEST(fraction, exponent) (EXACT_LOWEST(fraction, exponent) + (1 << (exponent)) - 3)

typedef struct exact_format {
    uint32_t fraction_bits, exponent_bits;
} exact_format;

#define EXACT_FRACTION_BITS(bytes) ((bytes) == sizeof(double) ? 52 : 23)
#define EXACT_EXPONENT_BITS(bytes) ((bytes) == sizeof(double) ? 11 : 8)

FERRY_DETAIL_INLINE exact_format exact_format_of(size_t bytes) {
    return (exact_format){EXACT_FRACTION_BITS(bytes), EXACT_EXPONENT_BITS(bytes)};
}

FERRY_DETAIL_INLINE uint32_t exact_lowest_position(exact_format format) {
    return exact_units_position + 2 - (1U << (format.exponent_bits - 1)) - format.fraction_bits;
}

/* The exponent field of infinities and NaNs. */
FERRY_DETAIL_INLINE uint32_t exact_special_field(exact_format format) {
    return (1U << format.exponent_bits) - 1;
}

FERRY_DETAIL_INLINE uint32_t exact_field(uint64_t bits, exact_format format) {
    return (uint32_t)(bits >> format.fraction_bits) & exact_special_field(format);
}

FERRY_DETAIL_INLINE uint64_t exact_fraction(uint64_t bits, exact_format format) {
    return bits & ((UINT64_C(1) << format.fraction_bits) - 1);
}

/* A finite term: the 128-bit integer (high, low), whose last bit is at `position`. */
typedef struct exact_term {
    uint64_t low, high;
    uint32_t position;
    uint32_t sign; /* 1 for minus */
} exact_term;

FERRY_DETAIL_INLINE exact_term exact_term_of(uint64_t bits, exact_format format) {
    uint32_t field = exact_field(bits, format);
    uint32_t above_lowest = (field > 1 ? field : 1) - 1;
    uint64_t hidden = (uint64_t)(field - above_lowest) << format.fraction_bits;
    return (exact_term){exact_fraction(bits, format) | hidden, 0,
                        exact_lowest_position(format) + above_lowest,
                        (uint32_t)(bits >> (format.fraction_bits + format.exponent_bits))};
}

FERRY_DETAIL_INLINE exact_term exact_multiply(exact_term x, exact_term y) {
    __uint128_t product = (__uint128_t)x.low * y.low;
    return (exact_term){(uint64_t)product, (uint64_t)(product >> 64),
                        x.position + y.position - exact_units_position, x.sign ^ y.sign};
}

/* What a call adds up: numbers, or products of two. Without `is_product` every `y` is ignored. */
typedef struct exact_terms {
    exact_format format;
    bool is_product;
} exact_terms;

FERRY_DETAIL_INLINE bool exact_is_finite(exact_terms terms, uint64_t x, uint64_t y) {
    uint32_t special = exact_special_field(terms.format);
    return exact_field(x, terms.format) != special &&
           !(terms.is_product && exact_field(y, terms.format) == special);
}

FERRY_DETAIL_INLINE exact_term exact_finite_term(exact_terms terms, uint64_t x, uint64_t y) {
    exact_term term = exact_term_of(x, terms.format);
    return terms.is_product ? exact_multiply(term, exact_term_of(y, terms.format)) : term;
}

/* Whether a factor makes a NaN of a product that is not finite: it is a NaN itself, or 0. */
FERRY_DETAIL_INLINE bool exact_spoils_infinity(uint64_t bits, exact_format format) {
    return exact_field(bits, format) == exact_special_field(format)
               ? exact_fraction(bits, format) != 0
               : exact_term_of(bits, format).low == 0;
}

FERRY_DETAIL_INLINE uint32_t exact_kind_of(exact_terms terms, uint64_t x, uint64_t y) {
    uint32_t sign = exact_finite_term(terms, x, y).sign;
    if (exact_is_finite(terms, x, y)) {
        return FERRY_EXACT_PLUS + sign;
    }
    bool is_nan = exact_spoils_infinity(x, terms.format) ||
                  (terms.is_product && exact_spoils_infinity(y, terms.format));
    return is_nan ? FERRY_EXACT_NAN : FERRY_EXACT_PLUS_INFINITY + sign;
}

/* The term's bits from 16 * `piece` upwards, once it is shifted left by `shift`, which is below 16.
 * The first four pieces do not reach into `high`. */
FERRY_DETAIL_INLINE uint32_t exact_piece(exact_term term, uint32_t shift, uint32_t piece) {
    if (piece == 0) {
        return (uint32_t)term.low << shift;
    }
    if (piece < 4) {
        return (uint32_t)(term.low >> (16 * piece - shift));
    }
    return (uint32_t)((term.high << shift | term.low >> 1 >> (63 - shift)) >> 16 * (piece - 4));
}

#endif
