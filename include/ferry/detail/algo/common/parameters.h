/* The one list of the templates' parameters.
 *
 * At the start of a template it refuses each one that is not in FERRY_DETAIL_TAKES, and each one in
 * FERRY_DETAIL_NEEDS that is missing. At the end, under FERRY_DETAIL_ENDING, it undefines them
 * all. */
#define FERRY_DETAIL_P_TYPE (1 << 0)
#define FERRY_DETAIL_P_KEY_TYPE (1 << 1)
#define FERRY_DETAIL_P_VALUE_TYPE (1 << 2)
#define FERRY_DETAIL_P_INPUT_TYPE (1 << 3)
#define FERRY_DETAIL_P_CONTEXT (1 << 4)
#define FERRY_DETAIL_P_OPERATOR (1 << 5)
#define FERRY_DETAIL_P_IDENTITY (1 << 6)
#define FERRY_DETAIL_P_COMMUTATIVE (1 << 7)
#define FERRY_DETAIL_P_MAP (1 << 8)
#define FERRY_DETAIL_P_INDEX_FUNCTION (1 << 9)
#define FERRY_DETAIL_P_ITEM_FUNCTION (1 << 10)
#define FERRY_DETAIL_P_PREDICATE (1 << 11)
#define FERRY_DETAIL_P_INDEX_PREDICATE (1 << 12)
#define FERRY_DETAIL_P_EQUAL (1 << 13)
#define FERRY_DETAIL_P_LESS (1 << 14)
#define FERRY_DETAIL_P_KEY_FUNCTION (1 << 15)
#define FERRY_DETAIL_P_BIN (1 << 16)
#define FERRY_DETAIL_P_MAX_GROUP_SIZE (1 << 17)
#define FERRY_DETAIL_P_KEYS_PER_ITEM (1 << 18)

/* Sets that several templates take. */
#define FERRY_DETAIL_P_INPUT                                                                       \
    (FERRY_DETAIL_P_INPUT_TYPE | FERRY_DETAIL_P_MAP | FERRY_DETAIL_P_INDEX_FUNCTION |              \
     FERRY_DETAIL_P_CONTEXT)
#define FERRY_DETAIL_P_FOLD                                                                        \
    (FERRY_DETAIL_P_IDENTITY | FERRY_DETAIL_P_COMMUTATIVE | FERRY_DETAIL_P_INPUT)

#define FERRY_DETAIL_TAKES (FERRY_DETAIL_NEEDS | FERRY_DETAIL_OPTIONS)

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_NAME
#elif !defined(FERRY_NAME)
#error "This template needs FERRY_NAME, the name of the instance."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_TYPE
#elif defined(FERRY_TYPE) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_TYPE)
#error "This template takes no FERRY_TYPE. Write FERRY_KEY_TYPE."
#elif !defined(FERRY_TYPE) && (FERRY_DETAIL_NEEDS & FERRY_DETAIL_P_TYPE)
#error "This template needs FERRY_TYPE, the type of the elements."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_KEY_TYPE
#elif defined(FERRY_KEY_TYPE) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_KEY_TYPE)
#error "This template takes no FERRY_KEY_TYPE. Write FERRY_TYPE, or use by_key.h or a sort."
#elif !defined(FERRY_KEY_TYPE) && (FERRY_DETAIL_NEEDS & FERRY_DETAIL_P_KEY_TYPE)
#error "This template needs FERRY_KEY_TYPE, the type of the keys."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_VALUE_TYPE
#elif defined(FERRY_VALUE_TYPE) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_VALUE_TYPE)
#error "This template takes no FERRY_VALUE_TYPE. The elements have FERRY_TYPE or FERRY_KEY_TYPE."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_INPUT_TYPE
#elif defined(FERRY_INPUT_TYPE) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_INPUT_TYPE)
#error "This template takes no FERRY_INPUT_TYPE. Convert the input with transform.h first."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_CONTEXT
#elif defined(FERRY_CONTEXT) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_CONTEXT)
#error "This template takes no FERRY_CONTEXT. Its functions take no further argument."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_OPERATOR
#elif defined(FERRY_OPERATOR) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_OPERATOR)
#error "This template takes no FERRY_OPERATOR. Did you mean FERRY_LESS or FERRY_MAP?"
#elif !defined(FERRY_OPERATOR) && (FERRY_DETAIL_NEEDS & FERRY_DETAIL_P_OPERATOR)
#error "This template needs FERRY_OPERATOR, a function, or an operator such as FERRY_SUM."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_IDENTITY
#elif defined(FERRY_IDENTITY) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_IDENTITY)
#error "This template takes no FERRY_IDENTITY. Only reductions and scans of arrays do."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_COMMUTATIVE
#elif defined(FERRY_COMMUTATIVE) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_COMMUTATIVE)
#error "This template takes no FERRY_COMMUTATIVE. Only reductions and scans do."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_MAP
#elif defined(FERRY_MAP) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_MAP)
#error "This template takes no FERRY_MAP. Map the input with transform.h first."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_INDEX_FUNCTION
#elif defined(FERRY_INDEX_FUNCTION) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_INDEX_FUNCTION)
#error "This template takes no FERRY_INDEX_FUNCTION. Fill an array with transform.h first."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_ITEM_FUNCTION
#elif defined(FERRY_ITEM_FUNCTION) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_ITEM_FUNCTION)
#error "This template takes no FERRY_ITEM_FUNCTION. Only reduce.h does; use FERRY_INDEX_FUNCTION."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_PREDICATE
#elif defined(FERRY_PREDICATE) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_PREDICATE)
#error "This template takes no FERRY_PREDICATE. Use select.h or find.h, or map to the identity."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_INDEX_PREDICATE
#elif defined(FERRY_INDEX_PREDICATE) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_INDEX_PREDICATE)
#error "This template takes no FERRY_INDEX_PREDICATE. Only select.h, partition.h and find.h do."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_EQUAL
#elif defined(FERRY_EQUAL) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_EQUAL)
#error "This template takes no FERRY_EQUAL. Only unique.h, run_length_encode.h and by_key.h do."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_LESS
#elif defined(FERRY_LESS) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_LESS)
#error "This template takes no FERRY_LESS. Only merges, searches and sorts by comparison do."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_KEY_FUNCTION
#elif defined(FERRY_KEY_FUNCTION) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_KEY_FUNCTION)
#error "This template takes no FERRY_KEY_FUNCTION. Only radix_sort.h does."
#elif !defined(FERRY_KEY_FUNCTION) && (FERRY_DETAIL_NEEDS & FERRY_DETAIL_P_KEY_FUNCTION)
#error "This template needs FERRY_KEY_FUNCTION, which gives an element's key."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_BIN
#elif defined(FERRY_BIN) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_BIN)
#error "This template takes no FERRY_BIN. Only histogram.h does."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_MAX_GROUP_SIZE
#elif defined(FERRY_MAX_GROUP_SIZE) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_MAX_GROUP_SIZE)
#error "This template takes no FERRY_MAX_GROUP_SIZE. Only group_sort.h does."
#elif !defined(FERRY_MAX_GROUP_SIZE) && (FERRY_DETAIL_NEEDS & FERRY_DETAIL_P_MAX_GROUP_SIZE)
#error "This template needs FERRY_MAX_GROUP_SIZE, the most items that hold keys."
#endif

#ifdef FERRY_DETAIL_ENDING
#undef FERRY_KEYS_PER_ITEM
#elif defined(FERRY_KEYS_PER_ITEM) && !(FERRY_DETAIL_TAKES & FERRY_DETAIL_P_KEYS_PER_ITEM)
#error "This template takes no FERRY_KEYS_PER_ITEM. Only group_sort.h does."
#endif
