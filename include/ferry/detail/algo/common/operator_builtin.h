/* Part of operator.h: `operate` and `set_identity`, where FERRY_OPERATOR is a ferry_op. */

/* Integers are added and multiplied unsigned, where overflow is defined. */
#define FERRY_DETAIL_WRAPS(x) (FERRY_DETAIL_IS_INTEGER(x) && sizeof(x) <= sizeof(uint64_t))
#define FERRY_DETAIL_OPERAND_FOR(x)                                                                \
    __builtin_choose_expr(FERRY_DETAIL_WRAPS(x),                                                   \
                          (uint64_t)__builtin_choose_expr(FERRY_DETAIL_WRAPS(x), x, 0), x)

#if FERRY_DETAIL_BUILTIN_OPERATOR == FERRY_DETAIL_OPERATOR_SUM
#define FERRY_DETAIL_COMBINE(a, b) (FERRY_DETAIL_OPERAND_FOR(a) + FERRY_DETAIL_OPERAND_FOR(b))
#elif FERRY_DETAIL_BUILTIN_OPERATOR == FERRY_DETAIL_OPERATOR_PRODUCT
#define FERRY_DETAIL_COMBINE(a, b) (FERRY_DETAIL_OPERAND_FOR(a) * FERRY_DETAIL_OPERAND_FOR(b))
#endif

#ifdef FERRY_DETAIL_COMBINE
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(operate)(FERRY_DETAIL_VALUE a,
                                                                FERRY_DETAIL_VALUE b) {
#pragma clang fp contract(off) reassociate(off)
    return (FERRY_DETAIL_VALUE)FERRY_DETAIL_COMBINE(a, b);
}
#else
/* Whether `a` is below `b`, if neither is a NaN. -0 is below +0. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(is_below)(FERRY_DETAIL_VALUE a, FERRY_DETAIL_VALUE b) {
    double left = (double)FERRY_DETAIL_AS_FLOAT(a), right = (double)FERRY_DETAIL_AS_FLOAT(b);
    bool by_sign = (__builtin_bit_cast(int64_t, left) & ~__builtin_bit_cast(int64_t, right)) < 0;
    return by_sign || FERRY_DETAIL_DEFAULT_LESS(a, b);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(operate)(FERRY_DETAIL_VALUE a,
                                                                FERRY_DETAIL_VALUE b) {
    bool b_is_better = FERRY_DETAIL_BUILTIN_OPERATOR == FERRY_DETAIL_OPERATOR_MIN
                           ? FERRY_DETAIL_MY(is_below)(b, a)
                           : FERRY_DETAIL_MY(is_below)(a, b);
    return !FERRY_DETAIL_IS_NAN(a) && (FERRY_DETAIL_IS_NAN(b) || b_is_better) ? b : a;
}
#endif

#ifndef FERRY_IDENTITY
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(set_identity)(FERRY_DETAIL_VALUE *out) {
#ifdef FERRY_DETAIL_COMBINE
    *out = (FERRY_DETAIL_VALUE)(FERRY_DETAIL_BUILTIN_OPERATOR == FERRY_DETAIL_OPERATOR_PRODUCT);
#else
    const bool greatest = FERRY_DETAIL_BUILTIN_OPERATOR == FERRY_DETAIL_OPERATOR_MIN;
    if (FERRY_DETAIL_IS_FLOAT(*out)) {
        uint32_t infinity = greatest ? 0x7F800000 : 0xFF800000;
        ferry_detail_hide(&infinity, sizeof infinity);
        *out = (FERRY_DETAIL_VALUE) __builtin_bit_cast(float, infinity);
    } else if (FERRY_DETAIL_SAME_TYPE(FERRY_DETAIL_VALUE, bool)) {
        *out = (FERRY_DETAIL_VALUE)greatest;
    } else {
        __builtin_memset(out, greatest ? 0xFF : 0, sizeof *out);
        if ((FERRY_DETAIL_VALUE)-1 < (FERRY_DETAIL_VALUE)1) {
            ((unsigned char *)out)[sizeof *out - 1] ^= 0x80;
        }
    }
#endif
}
#endif

#undef FERRY_DETAIL_WRAPS
#undef FERRY_DETAIL_OPERAND_FOR
#undef FERRY_DETAIL_COMBINE
