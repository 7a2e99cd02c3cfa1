/* The start of every template: checks its parameters, so that the first error names the mistake.
 *
 * The template has set FERRY_DETAIL_NEEDS and FERRY_DETAIL_OPTIONS to sets from parameters.h. */
#include <ferry/detail/algo/common/near_misses.h>
#include <ferry/detail/algo/common/parameters.h>

#if defined(FERRY_CONTEXT) && !defined(FERRY_MAP) && !defined(FERRY_INDEX_FUNCTION) &&             \
    !defined(FERRY_ITEM_FUNCTION) && !defined(FERRY_PREDICATE) &&                                  \
    !defined(FERRY_INDEX_PREDICATE) && !defined(FERRY_LESS) && !defined(FERRY_KEY_FUNCTION) &&     \
    !defined(FERRY_BIN) && !defined(FERRY_DETAIL_RECODE) &&                                        \
    (!defined(FERRY_EQUAL) || defined(FERRY_KEY_TYPE))
#error "FERRY_CONTEXT is defined, but no function that takes it is. Is a parameter misspelt?"
#endif

#ifdef FERRY_COMMUTATIVE
#if 0 - FERRY_COMMUTATIVE - 1 == 1
#error "FERRY_COMMUTATIVE has no value. Define it as 1 or 0."
#endif
#endif

#include <ferry/detail/algo/common/support.h>

/* FERRY_DETAIL_BUILTIN_OPERATOR says which ferry_op FERRY_OPERATOR names, or is 0. The preprocessor
 * cannot see an enumerator, so for a moment each is a macro that shifts its number into place. */
#define FERRY_DETAIL_OPERATOR_SUM 1
#define FERRY_DETAIL_OPERATOR_PRODUCT 2
#define FERRY_DETAIL_OPERATOR_MIN 3
#define FERRY_DETAIL_OPERATOR_MAX 4
#define FERRY_DETAIL_NINTH_(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define FERRY_DETAIL_NINTH(...) FERRY_DETAIL_NINTH_(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#define FERRY_SUM , , , , , , , , FERRY_DETAIL_OPERATOR_SUM
#define FERRY_PRODUCT , , , , , , , , FERRY_DETAIL_OPERATOR_PRODUCT
#define FERRY_MIN , , , , , , , , FERRY_DETAIL_OPERATOR_MIN
#define FERRY_MAX , , , , , , , , FERRY_DETAIL_OPERATOR_MAX
#if FERRY_DETAIL_NINTH(FERRY_OPERATOR) == FERRY_DETAIL_OPERATOR_SUM
#define FERRY_DETAIL_BUILTIN_OPERATOR FERRY_DETAIL_OPERATOR_SUM
#elif FERRY_DETAIL_NINTH(FERRY_OPERATOR) == FERRY_DETAIL_OPERATOR_PRODUCT
#define FERRY_DETAIL_BUILTIN_OPERATOR FERRY_DETAIL_OPERATOR_PRODUCT
#elif FERRY_DETAIL_NINTH(FERRY_OPERATOR) == FERRY_DETAIL_OPERATOR_MIN
#define FERRY_DETAIL_BUILTIN_OPERATOR FERRY_DETAIL_OPERATOR_MIN
#elif FERRY_DETAIL_NINTH(FERRY_OPERATOR) == FERRY_DETAIL_OPERATOR_MAX
#define FERRY_DETAIL_BUILTIN_OPERATOR FERRY_DETAIL_OPERATOR_MAX
#else
#define FERRY_DETAIL_BUILTIN_OPERATOR 0
#endif
#undef FERRY_SUM
#undef FERRY_PRODUCT
#undef FERRY_MIN
#undef FERRY_MAX

#if (FERRY_DETAIL_TAKES & FERRY_DETAIL_P_IDENTITY) && !defined(FERRY_IDENTITY) &&                  \
    !FERRY_DETAIL_BUILTIN_OPERATOR && !defined(FERRY_DETAIL_FINISH)
#error "This template needs FERRY_IDENTITY, unless FERRY_OPERATOR is built in, as FERRY_SUM is."
#endif

#include <ferry/detail/algo/common/signatures.h>
