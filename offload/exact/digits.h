/* Adding to, normalising and rounding a ferry_exact. The host and the kernels share this. */
#ifndef FERRY_OFFLOAD_EXACT_DIGITS_H
#define FERRY_OFFLOAD_EXACT_DIGITS_H

#include "exact/terms.h"

enum { exact_kinds = FERRY_EXACT_NAN + 1 };

/* Unrolled, a loop over all digits would fill a GPU's registers. */
#define EXACT_KEEP_ROLLED _Pragma("nounroll")

/* It wraps round, so that even an uninitialised accumulator causes no undefined behaviour. */
FERRY_DETAIL_INLINE int64_t exact_plus(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

/* Adds a term of up to `bits` bits without carrying. No digit changes by 2^32 or more. */
FERRY_DETAIL_INLINE void exact_deposit(ferry_exact *sum, exact_term term, uint32_t bits) {
    uint32_t shift = term.position % exact_digit_bits;
    uint64_t words[3] = {term.low << shift, term.high << shift | term.low >> 1 >> (63 - shift),
                         term.high >> 1 >> (63 - shift)};
    int64_t *digits = sum->digits + term.position / exact_digit_bits;
    int64_t factor = 1 - 2 * (int64_t)term.sign;
    for (uint32_t i = 0; i * exact_digit_bits < bits + exact_digit_bits - 1; i++) {
        uint32_t part = (uint32_t)(words[i / 2] >> i % 2 * exact_digit_bits);
        digits[i] = exact_plus(digits[i], factor * part);
    }
}

/* Adds any number or product, without carrying. */
FERRY_DETAIL_INLINE void exact_include(ferry_exact *sum, exact_terms terms, uint64_t x,
                                       uint64_t y) {
    sum->seen[exact_kind_of(terms, x, y)] = 1;
    if (exact_is_finite(terms, x, y)) {
        exact_deposit(sum, exact_finite_term(terms, x, y),
                      (terms.format.fraction_bits + 1) << terms.is_product);
    }
}

/* Brings the digits [first, last) into [0, 2^32), and leaves the carry and the sign in `last`. With
 * `negate` it changes the sign of them all as well. */
FERRY_DETAIL_INLINE void exact_carry(int64_t *digits, uint32_t first, uint32_t last, bool negate) {
    int64_t carry = 0;
    EXACT_KEEP_ROLLED
    for (uint32_t i = first; i <= last; i++) {
        carry = exact_plus(carry, negate ? exact_plus(~digits[i], 1) : digits[i]);
        digits[i] = i < last ? (int64_t)(uint32_t)carry : carry;
        carry >>= exact_digit_bits;
    }
}

FERRY_DETAIL_INLINE void exact_normalise(ferry_exact *sum) {
    exact_carry(sum->digits, 0, FERRY_EXACT_DIGITS - 1, false);
    for (uint32_t kind = 0; kind < exact_kinds; kind++) {
        sum->seen[kind] = sum->seen[kind] != 0;
    }
}

/* One of the FERRY_EXACT_WORDS. */
FERRY_DETAIL_INLINE int64_t *exact_word(ferry_exact *sum, uint32_t word) {
    return (int64_t *)(void *)((char *)sum + word * sizeof(int64_t));
}

FERRY_DETAIL_INLINE void exact_merge(ferry_exact *sum, const ferry_exact *other) {
    for (uint32_t word = 0; word < FERRY_EXACT_WORDS; word++) {
        *exact_word(sum, word) =
            exact_plus(*exact_word(sum, word), *exact_word((ferry_exact *)other, word));
    }
    exact_normalise(sum);
}

FERRY_DETAIL_INLINE uint64_t exact_infinity(exact_format format) {
    return (uint64_t)exact_special_field(format) << format.fraction_bits;
}

/* The bits of the number nearest to carried, positive digits. Those outside [first, top] are 0, and
 * `top` is not. */
FERRY_DETAIL_INLINE uint64_t exact_round_magnitude(const int64_t *digits, uint32_t first,
                                                   uint32_t top, exact_format format) {
    uint32_t leading =
        top * exact_digit_bits + 63 - (uint32_t)__builtin_clzll((uint64_t)digits[top]);
    if (leading >= exact_units_position + (1U << (format.exponent_bits - 1))) {
        return exact_infinity(format);
    }
    uint32_t lowest = exact_lowest_position(format);
    uint32_t last =
        leading > lowest + format.fraction_bits ? leading - format.fraction_bits : lowest;
    uint32_t at = (last - 1) / exact_digit_bits, shift = (last - 1) % exact_digit_bits;
    uint64_t halves = ((uint64_t)digits[at] | (uint64_t)digits[at + 1] << 32) >> shift |
                      (uint64_t)digits[at + 2] << 1 << (63 - shift);
    uint64_t rest = (uint64_t)digits[at] & ((UINT64_C(1) << shift) - 1);
    EXACT_KEEP_ROLLED
    for (; rest == 0 && at > first; at--) {
        rest = (uint64_t)digits[at - 1];
    }
    uint64_t kept = halves >> 1;
    kept += halves & (kept | (rest != 0)) & 1;
    /* The hidden bit, and a carry out of the fraction, count into the exponent field. */
    return ((uint64_t)(last - lowest) << format.fraction_bits) + kept;
}

/* The bits of the rounded sum, whose digits outside [first, last] are 0. It spoils the digits. */
FERRY_DETAIL_INLINE uint64_t exact_round(ferry_exact *sum, uint32_t first, uint32_t last,
                                         exact_format format) {
    uint64_t minus = UINT64_C(1) << (format.fraction_bits + format.exponent_bits);
    bool above = sum->seen[FERRY_EXACT_PLUS_INFINITY] != 0;
    bool below = sum->seen[FERRY_EXACT_MINUS_INFINITY] != 0;
    if (sum->seen[FERRY_EXACT_NAN] != 0 || (above && below)) {
        return exact_infinity(format) | UINT64_C(1) << (format.fraction_bits - 1);
    }
    if (above || below) {
        return exact_infinity(format) | (below ? minus : 0);
    }
    /* One further digit takes all that a 64-bit digit can carry. */
    uint32_t top = last < FERRY_EXACT_DIGITS - 1 ? last + 1 : last;
    exact_carry(sum->digits, first, top, false);
    bool negative = sum->digits[top] < 0;
    if (negative) {
        exact_carry(sum->digits, first, top, true);
    }
    EXACT_KEEP_ROLLED
    while (top > first && sum->digits[top] == 0) {
        top--;
    }
    if (sum->digits[top] == 0) {
        return sum->seen[FERRY_EXACT_MINUS] != 0 && sum->seen[FERRY_EXACT_PLUS] == 0 ? minus : 0;
    }
    return exact_round_magnitude(sum->digits, first, top, format) | (negative ? minus : 0);
}

/* exact_round() into the float or the double at `out`. */
FERRY_DETAIL_INLINE void exact_round_into(void *out, size_t bytes, ferry_exact *sum, uint32_t first,
                                          uint32_t last) {
    uint64_t bits = exact_round(sum, first, last, exact_format_of(bytes));
    if (bytes == sizeof(double)) {
        *(double *)out = __builtin_bit_cast(double, bits);
    } else {
        *(float *)out = __builtin_bit_cast(float, (uint32_t)bits);
    }
}

#endif
