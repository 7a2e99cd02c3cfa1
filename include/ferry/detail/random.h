/* Turns random words into uniform and normal numbers.
 *
 * It has its own logarithm, sine and cosine. Their arguments are narrow, so they need no branch,
 * and ferry.h need not bring <math.h> and its names into every program. */
#ifndef FERRY_DETAIL_RANDOM_H
#define FERRY_DETAIL_RANDOM_H

#include <ferry/detail/base.h>

FERRY_DETAIL_INLINE float ferry_detail_unit_f32(uint32_t word) {
    return (float)(int32_t)(word >> 8) * 0x1p-24f;
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_join_words(uint32_t low, uint32_t high) {
    return (uint64_t)high << 32 | low;
}

FERRY_DETAIL_INLINE double ferry_detail_unit_f64(uint64_t bits) {
    return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

#ifdef __clang__
#define FERRY_DETAIL_UNROLL_SERIES _Pragma("unroll")
#else
#define FERRY_DETAIL_UNROLL_SERIES
#endif

/* NVIDIA's own instructions are within two last places, and take a tenth of the time. */
#ifdef __NVPTX__
#define FERRY_DETAIL_DIVIDE_f32 __nvvm_div_approx_ftz_f
#define FERRY_DETAIL_ROOT_f32 __nvvm_sqrt_approx_ftz_f
#else
#define FERRY_DETAIL_DIVIDE_f32(a, b) ((a) / (b))
#define FERRY_DETAIL_ROOT_f32 __builtin_sqrtf
#endif
#define FERRY_DETAIL_DIVIDE_f64(a, b) ((a) / (b))
#define FERRY_DETAIL_ROOT_f64 __builtin_sqrt

/* Defines Box and Muller's method for one type. Each series has enough `terms` for its precision.
 */
#define FERRY_DETAIL_DEFINE_NORMAL(suffix, real, word, fraction_bits, terms)                       \
    /* For a normal number above 0. */                                                             \
    FERRY_DETAIL_INLINE real ferry_detail_log_##suffix(real x) {                                   \
        const real least = (real)0.70710678118654752;                                              \
        word bits, least_bits;                                                                     \
        __builtin_memcpy(&bits, &x, sizeof bits);                                                  \
        __builtin_memcpy(&least_bits, &least, sizeof least_bits);                                  \
        word exponent = (bits - least_bits) >> (fraction_bits);                                    \
        bits -= exponent * ((word)1 << (fraction_bits));                                           \
        __builtin_memcpy(&x, &bits, sizeof x);                                                     \
        real ratio = FERRY_DETAIL_DIVIDE_##suffix(x - 1, x + 1),                                   \
             sum = (real)2 / (2 * (terms) + 1);                                                    \
        FERRY_DETAIL_UNROLL_SERIES                                                                 \
        for (int k = (terms) - 1; k >= 0; k--) {                                                   \
            sum = sum * (ratio * ratio) + (real)2 / (real)(2 * k + 1);                             \
        }                                                                                          \
        return (real)(int32_t)exponent * (real)0.69314718055994531 + ratio * sum;                  \
    }                                                                                              \
                                                                                                   \
    /* `size` is in (0, 1], and `turn` has as many bits as a uniform number. `second` chooses the  \
     * sine. */                                                                                    \
    FERRY_DETAIL_INLINE real ferry_detail_normal_##suffix(real size, word turn, bool second) {     \
        const word quarter = (word)1 << ((fraction_bits) - 1);                                     \
        int32_t quarters = (int32_t)((turn + quarter / 2) >> ((fraction_bits) - 1));               \
        real angle =                                                                               \
            (real)(turn - quarters * quarter) * ((real)1.5707963267948966 / (real)quarter);        \
        real square = angle * angle, factorial = 1;                                                \
        FERRY_DETAIL_UNROLL_SERIES                                                                 \
        for (int k = 2; k <= 2 * (terms); k++) {                                                   \
            factorial *= (real)k;                                                                  \
        }                                                                                          \
        real cosine = 1 / factorial, sine = cosine / (2 * (terms) + 1);                            \
        FERRY_DETAIL_UNROLL_SERIES                                                                 \
        for (int k = (terms); k > 0; k--) {                                                        \
            factorial /= (real)(2 * k * (2 * k - 1));                                              \
            cosine = 1 / factorial - cosine * square;                                              \
            sine = 1 / (factorial * (real)(2 * k - 1)) - sine * square;                            \
        }                                                                                          \
        quarters += 3 * second;                                                                    \
        real value = (quarters & 1) != 0 ? angle * sine : cosine;                                  \
        return FERRY_DETAIL_ROOT_##suffix(-2 * ferry_detail_log_##suffix(size)) *                  \
               (((quarters + 1) & 2) != 0 ? -value : value);                                       \
    }

FERRY_DETAIL_DEFINE_NORMAL(f32, float, int32_t, 23, 4)
FERRY_DETAIL_DEFINE_NORMAL(f64, double, int64_t, 52, 9)

/* All 32 bits go into the size, so that the tails reach 6.7 deviations. */
FERRY_DETAIL_INLINE float ferry_detail_normal_of_words(uint32_t size, uint32_t turn, bool second) {
    return ferry_detail_normal_f32(((float)size + 0.5f) * 0x1p-32f, (int32_t)(turn >> 8), second);
}

FERRY_DETAIL_INLINE double ferry_detail_normal_of_pairs(uint64_t size, uint64_t turn, bool second) {
    return ferry_detail_normal_f64(ferry_detail_unit_f64(size) + 0x1p-53, (int64_t)(turn >> 11),
                                   second);
}

#endif
