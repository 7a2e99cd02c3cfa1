/* Part of a template: turns the parameters that describe an operator into the function `combine`
 * and FERRY_DETAIL_IN_ANY_ORDER. It needs the type `value`. */
#if defined(FERRY_COMMUTATIVE) && (FERRY_COMMUTATIVE)
#define FERRY_DETAIL_IN_ANY_ORDER 1
#else
#define FERRY_DETAIL_IN_ANY_ORDER 0
#endif

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(combine)(FERRY_DETAIL_VALUE ferry_earlier,
                                                                FERRY_DETAIL_VALUE ferry_later) {
    return FERRY_OPERATOR(ferry_earlier, ferry_later);
}
