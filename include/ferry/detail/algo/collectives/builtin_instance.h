/* Part of builtin_sized.h: the instance FERRY_NAME, which applies FERRY_DETAIL_COMBINE to
 * FERRY_DETAIL_OPERAND. */
#define FERRY_DETAIL_IN_ANY_ORDER 1

typedef FERRY_DETAIL_OPERAND FERRY_DETAIL_VALUE;

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(combine)(FERRY_DETAIL_VALUE a,
                                                                FERRY_DETAIL_VALUE b) {
    return FERRY_DETAIL_COMBINE;
}

#include <ferry/detail/algo/collectives/reduce_scan.h>

#undef FERRY_NAME
#undef FERRY_DETAIL_OPERAND
#undef FERRY_DETAIL_COMBINE
#undef FERRY_DETAIL_IN_ANY_ORDER
#undef FERRY_DETAIL_WARP_STEP
#undef FERRY_DETAIL_UNDO
