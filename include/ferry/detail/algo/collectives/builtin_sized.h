/* Part of builtin.h: the three types of one size.
 *
 * Five instances serve their twelve cases. Integers add and multiply unsigned, where overflow is
 * defined, and every minimum and maximum is the minimum of unsigned keys. */
#define FERRY_DETAIL_BUILTIN(stem) FERRY_DETAIL_JOIN(ferry_##stem, FERRY_DETAIL_BITS)
#define FERRY_DETAIL_RUN(stem) FERRY_DETAIL_OF(FERRY_DETAIL_BUILTIN(stem), collect)

#define FERRY_NAME FERRY_DETAIL_BUILTIN(sum_u)
#define FERRY_DETAIL_OPERAND FERRY_DETAIL_UNSIGNED
#define FERRY_DETAIL_COMBINE (a + b)
#define FERRY_DETAIL_UNDO(total, last) ((total) - (last))
#if FERRY_DETAIL_REDUCES_WORDS && FERRY_DETAIL_BITS == 32
#define FERRY_DETAIL_WARP_STEP ferry_detail_warp_sum
#endif
#include <ferry/detail/algo/collectives/builtin_instance.h>

#define FERRY_NAME FERRY_DETAIL_BUILTIN(product_u)
#define FERRY_DETAIL_OPERAND FERRY_DETAIL_UNSIGNED
#define FERRY_DETAIL_COMBINE (a * b)
#include <ferry/detail/algo/collectives/builtin_instance.h>

#define FERRY_NAME FERRY_DETAIL_BUILTIN(min_u)
#define FERRY_DETAIL_OPERAND FERRY_DETAIL_UNSIGNED
#define FERRY_DETAIL_COMBINE (b < a ? b : a)
#if FERRY_DETAIL_REDUCES_WORDS && FERRY_DETAIL_BITS == 32
#define FERRY_DETAIL_WARP_STEP ferry_detail_warp_min
#endif
#include <ferry/detail/algo/collectives/builtin_instance.h>

#define FERRY_NAME FERRY_DETAIL_BUILTIN(sum_f)
#define FERRY_DETAIL_OPERAND FERRY_DETAIL_REAL
#define FERRY_DETAIL_COMBINE FERRY_DETAIL_SIZED(add_f)(a, b)
#include <ferry/detail/algo/collectives/builtin_instance.h>

#define FERRY_NAME FERRY_DETAIL_BUILTIN(product_f)
#define FERRY_DETAIL_OPERAND FERRY_DETAIL_REAL
#define FERRY_DETAIL_COMBINE FERRY_DETAIL_SIZED(multiply_f)(a, b)
#include <ferry/detail/algo/collectives/builtin_instance.h>

FERRY_DETAIL_COLLECTIVE FERRY_DETAIL_UNSIGNED
FERRY_DETAIL_SIZED(collect_u)(ferry_item it, ferry_detail_collective form, bool of_group,
                              FERRY_DETAIL_UNSIGNED value, ferry_op op) {
    const FERRY_DETAIL_UNSIGNED ones = ~(FERRY_DETAIL_UNSIGNED)0;
    if (op == FERRY_SUM) {
        return FERRY_DETAIL_RUN(sum_u)(it, form, of_group, value, 0);
    }
    if (op == FERRY_PRODUCT) {
        return FERRY_DETAIL_RUN(product_u)(it, form, of_group, value, 1);
    }
    FERRY_DETAIL_UNSIGNED flip = op == FERRY_MAX ? ones : 0;
    return FERRY_DETAIL_RUN(min_u)(it, form, of_group, value ^ flip, ones) ^ flip;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_SIGNED FERRY_DETAIL_SIZED(collect_i)(ferry_item it,
                                                                      ferry_detail_collective form,
                                                                      bool of_group,
                                                                      FERRY_DETAIL_SIGNED value,
                                                                      ferry_op op) {
    FERRY_DETAIL_UNSIGNED flip = op == FERRY_MIN || op == FERRY_MAX ? FERRY_DETAIL_SIGN_BIT : 0;
    FERRY_DETAIL_UNSIGNED key = (FERRY_DETAIL_UNSIGNED)value ^ flip;
    return (FERRY_DETAIL_SIGNED)(FERRY_DETAIL_SIZED(collect_u)(it, form, of_group, key, op) ^ flip);
}

FERRY_DETAIL_COLLECTIVE FERRY_DETAIL_REAL
FERRY_DETAIL_SIZED(collect_f)(ferry_item it, ferry_detail_collective form, bool of_group,
                              FERRY_DETAIL_REAL value, ferry_op op) {
    if (op == FERRY_SUM) {
        return FERRY_DETAIL_RUN(sum_f)(it, form, of_group, value, 0);
    }
    if (op == FERRY_PRODUCT) {
        return FERRY_DETAIL_RUN(product_f)(it, form, of_group, value, 1);
    }
    FERRY_DETAIL_UNSIGNED key = FERRY_DETAIL_SIZED(key_of_f)(value, op == FERRY_MAX);
    /* The key of +infinity for a minimum, and of -infinity for a maximum. */
    const int fraction_bits = (FERRY_DETAIL_BITS == 32 ? __FLT_MANT_DIG__ : __DBL_MANT_DIG__) - 1;
    FERRY_DETAIL_UNSIGNED identity = ~(FERRY_DETAIL_UNSIGNED)0 << fraction_bits;
    return FERRY_DETAIL_SIZED(from_key_f)(
        FERRY_DETAIL_RUN(min_u)(it, form, of_group, key, identity), op == FERRY_MAX);
}

#undef FERRY_DETAIL_BUILTIN
#undef FERRY_DETAIL_RUN
