/* Part of a template: turns the parameters that describe an operator into the functions `combine`
 * and `set_identity`, and FERRY_DETAIL_IN_ANY_ORDER. It needs the type `value`.
 *
 * FERRY_DETAIL_ONE_PATH says that the result does not depend on how the compiler groups the steps,
 * because there is one step. Code that has only one copy may call `operate` for the same reason. */
#if defined(FERRY_COMMUTATIVE) ? (FERRY_COMMUTATIVE) : FERRY_DETAIL_BUILTIN_OPERATOR
#define FERRY_DETAIL_IN_ANY_ORDER 1
#else
#define FERRY_DETAIL_IN_ANY_ORDER 0
#endif

#if FERRY_DETAIL_BUILTIN_OPERATOR
#include <ferry/detail/algo/common/operator_builtin.h>
#else
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(operate)(FERRY_DETAIL_VALUE ferry_earlier,
                                                                FERRY_DETAIL_VALUE ferry_later) {
    return FERRY_OPERATOR(ferry_earlier, ferry_later);
}
#endif

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(combine)(FERRY_DETAIL_VALUE earlier,
                                                                FERRY_DETAIL_VALUE later) {
#ifndef FERRY_DETAIL_ONE_PATH
    /* If the compiler regrouped the operands, the bits would depend on the path that a call takes,
     * and so on alignment, the number of threads or the device. */
    if (!FERRY_DETAIL_IS_INTEGER(earlier) && !ferry_detail_floats_are_strict()) {
        ferry_detail_hide_operand(&earlier, sizeof earlier, __alignof__(earlier));
        ferry_detail_hide_operand(&later, sizeof later, __alignof__(later));
    }
#endif
    return FERRY_DETAIL_MY(operate)(earlier, later);
}

#ifdef FERRY_IDENTITY
/* Through a pointer, since -ffinite-math-only lets no function return an infinity. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(set_identity)(FERRY_DETAIL_VALUE *ferry_out) {
    FERRY_DETAIL_VALUE ferry_identity = FERRY_IDENTITY;
    *ferry_out = ferry_identity;
}
#endif

#undef FERRY_DETAIL_ONE_PATH
