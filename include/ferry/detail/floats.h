/* Floats in code that is compiled with the user's flags.
 *
 * Flags such as -ffast-math let the compiler assume that there is no NaN, regroup sums, or flush
 * subnormals. No pragma undoes that: NVPTX ignores float_control, and every float parameter is
 * still marked as never NaN. So under such flags these work on bits whose origin is hidden from the
 * optimiser. Under the default ones they are the plain operators.
 */
#ifndef FERRY_DETAIL_FLOATS_H
#define FERRY_DETAIL_FLOATS_H

#include <ferry/detail/base.h>

/* Whether this code is compiled with IEEE 754's rules. Most flags define no macro, so it asks the
 * optimiser three questions, which leave no code. The operands come through memory, or they would
 * be folded before the flags were applied. */
FERRY_DETAIL_INLINE bool ferry_detail_follows_ieee(const uint32_t *bits) {
    float nan = __builtin_bit_cast(float, bits[0]), minus_zero = __builtin_bit_cast(float, bits[1]);
    float subnormal = __builtin_bit_cast(float, bits[2]), sum = minus_zero + 0.0f;
    /* NOLINTNEXTLINE(misc-redundant-expression): a NaN differs from itself */
    return nan != nan && __builtin_bit_cast(uint32_t, sum) == 0 && subnormal > 0.0f;
}

FERRY_DETAIL_INLINE bool ferry_detail_floats_are_strict(void) {
#if defined(__OPTIMIZE__) && !defined(__FAST_MATH__) && !__FINITE_MATH_ONLY__
    uint32_t bits[3];
    bits[0] = 0x7FC00000, bits[1] = 0x80000000, bits[2] = 1;
    return ferry_detail_follows_ieee(bits);
#else
    return false;
#endif
}

/* Makes the optimiser forget what it knows of some bytes. */
FERRY_DETAIL_INLINE void ferry_detail_hide(void *value, size_t bytes) {
#if defined(__NVPTX__) || defined(__AMDGCN__)
#pragma unroll
#endif
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        size_t size = bytes - at < sizeof word ? bytes - at : sizeof word;
        __builtin_memcpy(&word, (char *)value + at, size);
#ifdef __AMDGCN__
        __asm__("" : "+v"(word));
#else
        __asm__("" : "+r"(word));
#endif
        __builtin_memcpy((char *)value + at, &word, size);
    }
}

/* The same for a value that is about to be computed with. A CPU keeps it in a float's register. */
FERRY_DETAIL_INLINE void ferry_detail_hide_operand(void *value, size_t bytes, size_t alignment) {
    size_t at = 0;
    (void)alignment;
#if !defined(__NVPTX__) && !defined(__AMDGCN__)
#ifdef __x86_64__
#define FERRY_DETAIL_FLOAT_REGISTER "+x"
#else
#define FERRY_DETAIL_FLOAT_REGISTER "+w"
#endif
#define FERRY_DETAIL_HIDE_AS(real)                                                                 \
    for (; alignment >= sizeof(real) && at + sizeof(real) <= bytes; at += sizeof(real)) {          \
        real part;                                                                                 \
        __builtin_memcpy(&part, (char *)value + at, sizeof part);                                  \
        __asm__("" : FERRY_DETAIL_FLOAT_REGISTER(part));                                           \
        __builtin_memcpy((char *)value + at, &part, sizeof part);                                  \
    }
    FERRY_DETAIL_HIDE_AS(double)
    FERRY_DETAIL_HIDE_AS(float)
#undef FERRY_DETAIL_HIDE_AS
#undef FERRY_DETAIL_FLOAT_REGISTER
#endif
    ferry_detail_hide((char *)value + at, bytes - at);
}

/* A float's place in the order of sorts. Both zeros have 0, and all NaNs the greatest. */
#define FERRY_DETAIL_DEFINE_PLACE(width, real, infinity)                                           \
    FERRY_DETAIL_INLINE int##width##_t ferry_detail_place_f##width(real value) {                   \
        int##width##_t bits = __builtin_bit_cast(int##width##_t, value);                           \
        ferry_detail_hide(&bits, sizeof bits);                                                     \
        int##width##_t magnitude = bits & INT##width##_MAX;                                        \
        int##width##_t place = bits < 0 ? -magnitude : magnitude;                                  \
        return magnitude > (infinity) ? INT##width##_MAX : place;                                  \
    }
FERRY_DETAIL_DEFINE_PLACE(32, float, 0x7F800000)
FERRY_DETAIL_DEFINE_PLACE(64, double, 0x7FF0000000000000)
#undef FERRY_DETAIL_DEFINE_PLACE

/* A sum and a product that are rounded by themselves, and keep subnormals. */
#ifdef __NVPTX__
#define FERRY_DETAIL_ROUNDED(a, sign, b, instruction, kind)                                        \
    __asm__(instruction " %0, %0, %1;" : "+" kind(a) : kind(b))
#else
#define FERRY_DETAIL_ROUNDED(a, sign, b, instruction, kind)                                        \
    ferry_detail_hide(&(a), sizeof(a));                                                            \
    ferry_detail_hide(&(b), sizeof(b));                                                            \
    (a) = (a)sign(b)
#endif
#define FERRY_DETAIL_DEFINE_ROUNDED(name, real, sign, instruction, kind)                           \
    FERRY_DETAIL_INLINE real ferry_detail_##name(real a, real b) {                                 \
        _Pragma("clang fp contract(off)") if (ferry_detail_floats_are_strict()) {                  \
            return a sign b;                                                                       \
        }                                                                                          \
        FERRY_DETAIL_ROUNDED(a, sign, b, instruction, kind);                                       \
        return a;                                                                                  \
    }
FERRY_DETAIL_DEFINE_ROUNDED(add_f32, float, +, "add.rn.f32", "f")
FERRY_DETAIL_DEFINE_ROUNDED(add_f64, double, +, "add.rn.f64", "d")
FERRY_DETAIL_DEFINE_ROUNDED(multiply_f32, float, *, "mul.rn.f32", "f")
FERRY_DETAIL_DEFINE_ROUNDED(multiply_f64, double, *, "mul.rn.f64", "d")
#undef FERRY_DETAIL_DEFINE_ROUNDED
#undef FERRY_DETAIL_ROUNDED

/* The rest take variables of any type, and treat only floats specially. These are the values of
 * __builtin_classify_type(); characters, enumerations and bool lie between the first two. */
enum {
    ferry_detail_integer_class = 1,
    ferry_detail_pointer_class = 5,
    ferry_detail_real_class = 8
};

#define FERRY_DETAIL_IS_FLOAT(x) (__builtin_classify_type(x) == ferry_detail_real_class)
#define FERRY_DETAIL_IS_INTEGER(x)                                                                 \
    (__builtin_classify_type(x) >= ferry_detail_integer_class &&                                   \
     __builtin_classify_type(x) < ferry_detail_pointer_class)

/* `x`, or a stand-in that lets the code for floats compile. */
#define FERRY_DETAIL_AS_FLOAT(x) __builtin_choose_expr(FERRY_DETAIL_IS_FLOAT(x), x, 0.0f)
#define FERRY_DETAIL_NEEDS_BITS(x) (FERRY_DETAIL_IS_FLOAT(x) && !ferry_detail_floats_are_strict())

#define FERRY_DETAIL_PLACE(x)                                                                      \
    __builtin_choose_expr(sizeof(x) <= sizeof(float),                                              \
                          ferry_detail_place_f32((float)FERRY_DETAIL_AS_FLOAT(x)),                 \
                          ferry_detail_place_f64((double)FERRY_DETAIL_AS_FLOAT(x)))
#define FERRY_DETAIL_PLACED_AS_NAN(x)                                                              \
    (FERRY_DETAIL_PLACE(x) ==                                                                      \
     __builtin_choose_expr(sizeof(x) <= sizeof(float), INT32_MAX, INT64_MAX))

#define FERRY_DETAIL_IS_NAN(x)                                                                     \
    (FERRY_DETAIL_NEEDS_BITS(x) ? FERRY_DETAIL_PLACED_AS_NAN(x)                                    \
                                : FERRY_DETAIL_AS_FLOAT(x) != FERRY_DETAIL_AS_FLOAT(x))

/* A place would round a long double, so one that is no NaN is compared as it is. */
#define FERRY_DETAIL_BY_PLACE(a, sign, b)                                                          \
    (sizeof(a) <= sizeof(double) || FERRY_DETAIL_PLACED_AS_NAN(a) || FERRY_DETAIL_PLACED_AS_NAN(b) \
         ? FERRY_DETAIL_PLACE(a) sign FERRY_DETAIL_PLACE(b)                                        \
         : (a)sign(b))

/* The order of numbers: -0 equals +0, and NaNs come last. */
#define FERRY_DETAIL_DEFAULT_LESS(a, b)                                                            \
    (FERRY_DETAIL_NEEDS_BITS(a)                                                                    \
         ? FERRY_DETAIL_BY_PLACE(FERRY_DETAIL_AS_FLOAT(a), <, FERRY_DETAIL_AS_FLOAT(b))            \
         : !FERRY_DETAIL_IS_NAN(a) && !((b) <= (a)))

/* -0 equals +0, and a NaN equals nothing. */
#define FERRY_DETAIL_DEFAULT_EQUAL(a, b)                                                           \
    (FERRY_DETAIL_NEEDS_BITS(a)                                                                    \
         ? FERRY_DETAIL_BY_PLACE(FERRY_DETAIL_AS_FLOAT(a), ==, FERRY_DETAIL_AS_FLOAT(b)) &&        \
               !FERRY_DETAIL_PLACED_AS_NAN(a)                                                      \
         : (bool)((a) == (b)))

#endif
