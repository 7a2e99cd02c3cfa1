/* Part of begin.h: names that are easily taken for parameters, and would be ignored. */

#if defined(FERRY_PREFIX)
#error "FERRY_PREFIX is no parameter. Write FERRY_NAME."
#elif defined(FERRY_FUNCTION_NAME)
#error "FERRY_FUNCTION_NAME is no parameter. Write FERRY_NAME."
#endif

#if defined(FERRY_T)
#error "FERRY_T is no parameter. Write FERRY_TYPE."
#elif defined(FERRY_ELEMENT_TYPE)
#error "FERRY_ELEMENT_TYPE is no parameter. Write FERRY_TYPE."
#elif defined(FERRY_ELEM_TYPE)
#error "FERRY_ELEM_TYPE is no parameter. Write FERRY_TYPE."
#elif defined(FERRY_DATA_TYPE)
#error "FERRY_DATA_TYPE is no parameter. Write FERRY_TYPE."
#elif defined(FERRY_OUTPUT_TYPE)
#error "FERRY_OUTPUT_TYPE is no parameter. Write FERRY_TYPE."
#elif defined(FERRY_OUT_TYPE)
#error "FERRY_OUT_TYPE is no parameter. Write FERRY_TYPE."
#elif defined(FERRY_RESULT_TYPE)
#error "FERRY_RESULT_TYPE is no parameter. Write FERRY_TYPE."
#endif

#if defined(FERRY_KEY)
#error "FERRY_KEY is no parameter. Write FERRY_KEY_TYPE or FERRY_KEY_FUNCTION."
#elif defined(FERRY_KEYS)
#error "FERRY_KEYS is no parameter. Write FERRY_KEY_TYPE or FERRY_KEY_FUNCTION."
#elif defined(FERRY_KEYTYPE)
#error "FERRY_KEYTYPE is no parameter. Write FERRY_KEY_TYPE or FERRY_KEY_FUNCTION."
#elif defined(FERRY_KEYS_TYPE)
#error "FERRY_KEYS_TYPE is no parameter. Write FERRY_KEY_TYPE or FERRY_KEY_FUNCTION."
#elif defined(FERRY_KEY_FUNC)
#error "FERRY_KEY_FUNC is no parameter. Write FERRY_KEY_TYPE or FERRY_KEY_FUNCTION."
#elif defined(FERRY_KEY_FN)
#error "FERRY_KEY_FN is no parameter. Write FERRY_KEY_TYPE or FERRY_KEY_FUNCTION."
#elif defined(FERRY_KEY_OF)
#error "FERRY_KEY_OF is no parameter. Write FERRY_KEY_TYPE or FERRY_KEY_FUNCTION."
#elif defined(FERRY_GET_KEY)
#error "FERRY_GET_KEY is no parameter. Write FERRY_KEY_TYPE or FERRY_KEY_FUNCTION."
#endif

#if defined(FERRY_VALUE)
#error "FERRY_VALUE is no parameter. Write FERRY_VALUE_TYPE."
#elif defined(FERRY_VALUES)
#error "FERRY_VALUES is no parameter. Write FERRY_VALUE_TYPE."
#elif defined(FERRY_VALUETYPE)
#error "FERRY_VALUETYPE is no parameter. Write FERRY_VALUE_TYPE."
#elif defined(FERRY_VALUES_TYPE)
#error "FERRY_VALUES_TYPE is no parameter. Write FERRY_VALUE_TYPE."
#elif defined(FERRY_VAL_TYPE)
#error "FERRY_VAL_TYPE is no parameter. Write FERRY_VALUE_TYPE."
#endif

#if defined(FERRY_INPUT)
#error "FERRY_INPUT is no parameter. Write FERRY_INPUT_TYPE."
#elif defined(FERRY_INPUTTYPE)
#error "FERRY_INPUTTYPE is no parameter. Write FERRY_INPUT_TYPE."
#elif defined(FERRY_IN_TYPE)
#error "FERRY_IN_TYPE is no parameter. Write FERRY_INPUT_TYPE."
#elif defined(FERRY_SOURCE_TYPE)
#error "FERRY_SOURCE_TYPE is no parameter. Write FERRY_INPUT_TYPE."
#endif

#if defined(FERRY_CONTEXT_TYPE)
#error "FERRY_CONTEXT_TYPE is no parameter. Write FERRY_CONTEXT."
#elif defined(FERRY_CTX)
#error "FERRY_CTX is no parameter. Write FERRY_CONTEXT."
#elif defined(FERRY_CTX_TYPE)
#error "FERRY_CTX_TYPE is no parameter. Write FERRY_CONTEXT."
#elif defined(FERRY_ARGS)
#error "FERRY_ARGS is no parameter. Write FERRY_CONTEXT."
#elif defined(FERRY_USER_DATA)
#error "FERRY_USER_DATA is no parameter. Write FERRY_CONTEXT."
#endif

#if defined(FERRY_OP)
#error "FERRY_OP is no parameter. Write FERRY_OPERATOR."
#elif defined(FERRY_OPERATION)
#error "FERRY_OPERATION is no parameter. Write FERRY_OPERATOR."
#elif defined(FERRY_OPERATOR_FUNCTION)
#error "FERRY_OPERATOR_FUNCTION is no parameter. Write FERRY_OPERATOR."
#elif defined(FERRY_OPERATOR_FUNC)
#error "FERRY_OPERATOR_FUNC is no parameter. Write FERRY_OPERATOR."
#elif defined(FERRY_OP_FUNCTION)
#error "FERRY_OP_FUNCTION is no parameter. Write FERRY_OPERATOR."
#elif defined(FERRY_BINARY_OP)
#error "FERRY_BINARY_OP is no parameter. Write FERRY_OPERATOR."
#elif defined(FERRY_REDUCE_OP)
#error "FERRY_REDUCE_OP is no parameter. Write FERRY_OPERATOR."
#elif defined(FERRY_SCAN_OP)
#error "FERRY_SCAN_OP is no parameter. Write FERRY_OPERATOR."
#elif defined(FERRY_COMBINE)
#error "FERRY_COMBINE is no parameter. Write FERRY_OPERATOR."
#endif

#if defined(FERRY_INIT)
#error "FERRY_INIT is no parameter. Write FERRY_IDENTITY, or pass options.initial."
#elif defined(FERRY_INITIAL)
#error "FERRY_INITIAL is no parameter. Write FERRY_IDENTITY, or pass options.initial."
#elif defined(FERRY_INITIAL_VALUE)
#error "FERRY_INITIAL_VALUE is no parameter. Write FERRY_IDENTITY, or pass options.initial."
#elif defined(FERRY_IDENTITY_VALUE)
#error "FERRY_IDENTITY_VALUE is no parameter. Write FERRY_IDENTITY, or pass options.initial."
#elif defined(FERRY_NEUTRAL)
#error "FERRY_NEUTRAL is no parameter. Write FERRY_IDENTITY, or pass options.initial."
#elif defined(FERRY_ZERO)
#error "FERRY_ZERO is no parameter. Write FERRY_IDENTITY, or pass options.initial."
#endif

#if defined(FERRY_COMMUTES)
#error "FERRY_COMMUTES is no parameter. Write FERRY_COMMUTATIVE."
#elif defined(FERRY_COMMUTATIVITY)
#error "FERRY_COMMUTATIVITY is no parameter. Write FERRY_COMMUTATIVE."
#elif defined(FERRY_IS_COMMUTATIVE)
#error "FERRY_IS_COMMUTATIVE is no parameter. Write FERRY_COMMUTATIVE."
#endif

#if defined(FERRY_MAP_FUNCTION)
#error "FERRY_MAP_FUNCTION is no parameter. Write FERRY_MAP."
#elif defined(FERRY_MAP_FUNC)
#error "FERRY_MAP_FUNC is no parameter. Write FERRY_MAP."
#elif defined(FERRY_MAP_FN)
#error "FERRY_MAP_FN is no parameter. Write FERRY_MAP."
#elif defined(FERRY_MAPPER)
#error "FERRY_MAPPER is no parameter. Write FERRY_MAP."
#elif defined(FERRY_MAP_OP)
#error "FERRY_MAP_OP is no parameter. Write FERRY_MAP."
#elif defined(FERRY_TRANSFORM)
#error "FERRY_TRANSFORM is no parameter. Write FERRY_MAP."
#elif defined(FERRY_TRANSFORM_FUNCTION)
#error "FERRY_TRANSFORM_FUNCTION is no parameter. Write FERRY_MAP."
#elif defined(FERRY_UNARY_OP)
#error "FERRY_UNARY_OP is no parameter. Write FERRY_MAP."
#endif

#if defined(FERRY_FUNCTION)
#error "FERRY_FUNCTION is no parameter. Write FERRY_MAP or FERRY_INDEX_FUNCTION."
#elif defined(FERRY_FUNC)
#error "FERRY_FUNC is no parameter. Write FERRY_MAP or FERRY_INDEX_FUNCTION."
#elif defined(FERRY_FN)
#error "FERRY_FN is no parameter. Write FERRY_MAP or FERRY_INDEX_FUNCTION."
#endif

#if defined(FERRY_INDEX)
#error "FERRY_INDEX is no parameter. Write FERRY_INDEX_FUNCTION."
#elif defined(FERRY_INDEX_FUNC)
#error "FERRY_INDEX_FUNC is no parameter. Write FERRY_INDEX_FUNCTION."
#elif defined(FERRY_INDEX_FN)
#error "FERRY_INDEX_FN is no parameter. Write FERRY_INDEX_FUNCTION."
#elif defined(FERRY_INDEX_MAP)
#error "FERRY_INDEX_MAP is no parameter. Write FERRY_INDEX_FUNCTION."
#elif defined(FERRY_INDEXFUNCTION)
#error "FERRY_INDEXFUNCTION is no parameter. Write FERRY_INDEX_FUNCTION."
#elif defined(FERRY_GENERATOR)
#error "FERRY_GENERATOR is no parameter. Write FERRY_INDEX_FUNCTION."
#endif

#if defined(FERRY_ITEM)
#error "FERRY_ITEM is no parameter. Write FERRY_ITEM_FUNCTION."
#elif defined(FERRY_ITEM_FUNC)
#error "FERRY_ITEM_FUNC is no parameter. Write FERRY_ITEM_FUNCTION."
#elif defined(FERRY_ITEM_FN)
#error "FERRY_ITEM_FN is no parameter. Write FERRY_ITEM_FUNCTION."
#endif

#if defined(FERRY_PREDICATE_FUNCTION)
#error "FERRY_PREDICATE_FUNCTION is no parameter. Write FERRY_PREDICATE."
#elif defined(FERRY_PREDICATE_FUNC)
#error "FERRY_PREDICATE_FUNC is no parameter. Write FERRY_PREDICATE."
#elif defined(FERRY_PREDICATE_FN)
#error "FERRY_PREDICATE_FN is no parameter. Write FERRY_PREDICATE."
#elif defined(FERRY_PRED)
#error "FERRY_PRED is no parameter. Write FERRY_PREDICATE."
#elif defined(FERRY_FILTER)
#error "FERRY_FILTER is no parameter. Write FERRY_PREDICATE."
#elif defined(FERRY_CONDITION)
#error "FERRY_CONDITION is no parameter. Write FERRY_PREDICATE."
#elif defined(FERRY_KEEP)
#error "FERRY_KEEP is no parameter. Write FERRY_PREDICATE."
#elif defined(FERRY_SELECT)
#error "FERRY_SELECT is no parameter. Write FERRY_PREDICATE."
#endif

#if defined(FERRY_INDEX_PRED)
#error "FERRY_INDEX_PRED is no parameter. Write FERRY_INDEX_PREDICATE."
#elif defined(FERRY_INDEX_FILTER)
#error "FERRY_INDEX_FILTER is no parameter. Write FERRY_INDEX_PREDICATE."
#elif defined(FERRY_PREDICATE_INDEX)
#error "FERRY_PREDICATE_INDEX is no parameter. Write FERRY_INDEX_PREDICATE."
#endif

#if defined(FERRY_EQUAL_FUNCTION)
#error "FERRY_EQUAL_FUNCTION is no parameter. Write FERRY_EQUAL."
#elif defined(FERRY_EQUAL_FUNC)
#error "FERRY_EQUAL_FUNC is no parameter. Write FERRY_EQUAL."
#elif defined(FERRY_EQUAL_FN)
#error "FERRY_EQUAL_FN is no parameter. Write FERRY_EQUAL."
#elif defined(FERRY_EQ)
#error "FERRY_EQ is no parameter. Write FERRY_EQUAL."
#elif defined(FERRY_EQUALS)
#error "FERRY_EQUALS is no parameter. Write FERRY_EQUAL."
#elif defined(FERRY_EQUAL_TO)
#error "FERRY_EQUAL_TO is no parameter. Write FERRY_EQUAL."
#elif defined(FERRY_EQUALITY)
#error "FERRY_EQUALITY is no parameter. Write FERRY_EQUAL."
#elif defined(FERRY_KEY_EQUAL)
#error "FERRY_KEY_EQUAL is no parameter. Write FERRY_EQUAL."
#endif

#if defined(FERRY_LESS_FUNCTION)
#error "FERRY_LESS_FUNCTION is no parameter. Write FERRY_LESS."
#elif defined(FERRY_LESS_FUNC)
#error "FERRY_LESS_FUNC is no parameter. Write FERRY_LESS."
#elif defined(FERRY_LESS_FN)
#error "FERRY_LESS_FN is no parameter. Write FERRY_LESS."
#elif defined(FERRY_LESS_THAN)
#error "FERRY_LESS_THAN is no parameter. Write FERRY_LESS."
#elif defined(FERRY_LT)
#error "FERRY_LT is no parameter. Write FERRY_LESS."
#elif defined(FERRY_COMPARE)
#error "FERRY_COMPARE is no parameter. Write FERRY_LESS."
#elif defined(FERRY_COMPARE_FUNCTION)
#error "FERRY_COMPARE_FUNCTION is no parameter. Write FERRY_LESS."
#elif defined(FERRY_COMPARE_FUNC)
#error "FERRY_COMPARE_FUNC is no parameter. Write FERRY_LESS."
#elif defined(FERRY_COMPARATOR)
#error "FERRY_COMPARATOR is no parameter. Write FERRY_LESS."
#elif defined(FERRY_COMPARISON)
#error "FERRY_COMPARISON is no parameter. Write FERRY_LESS."
#elif defined(FERRY_COMP)
#error "FERRY_COMP is no parameter. Write FERRY_LESS."
#elif defined(FERRY_CMP)
#error "FERRY_CMP is no parameter. Write FERRY_LESS."
#endif

#if defined(FERRY_GREATER)
#error "FERRY_GREATER is no parameter. Write FERRY_LESS, or pass options.descending."
#elif defined(FERRY_DESCENDING)
#error "FERRY_DESCENDING is no parameter. Write FERRY_LESS, or pass options.descending."
#elif defined(FERRY_ORDER)
#error "FERRY_ORDER is no parameter. Write FERRY_LESS, or pass options.descending."
#endif

#if defined(FERRY_BIN_FUNCTION)
#error "FERRY_BIN_FUNCTION is no parameter. Write FERRY_BIN."
#elif defined(FERRY_BIN_FUNC)
#error "FERRY_BIN_FUNC is no parameter. Write FERRY_BIN."
#elif defined(FERRY_BIN_FN)
#error "FERRY_BIN_FN is no parameter. Write FERRY_BIN."
#elif defined(FERRY_BINS)
#error "FERRY_BINS is no parameter. Write FERRY_BIN."
#elif defined(FERRY_BIN_OF)
#error "FERRY_BIN_OF is no parameter. Write FERRY_BIN."
#elif defined(FERRY_BIN_INDEX)
#error "FERRY_BIN_INDEX is no parameter. Write FERRY_BIN."
#endif

#if defined(FERRY_GROUP_SIZE)
#error "FERRY_GROUP_SIZE is no parameter. Write FERRY_MAX_GROUP_SIZE."
#elif defined(FERRY_BLOCK_SIZE)
#error "FERRY_BLOCK_SIZE is no parameter. Write FERRY_MAX_GROUP_SIZE."
#endif

#if defined(FERRY_KEY_PER_ITEM)
#error "FERRY_KEY_PER_ITEM is no parameter. Write FERRY_KEYS_PER_ITEM."
#elif defined(FERRY_KEYS_PER_THREAD)
#error "FERRY_KEYS_PER_THREAD is no parameter. Write FERRY_KEYS_PER_ITEM."
#elif defined(FERRY_ITEMS_PER_THREAD)
#error "FERRY_ITEMS_PER_THREAD is no parameter. Write FERRY_KEYS_PER_ITEM."
#endif

/* Further spellings of the optional parameters. */
#if defined(FERRY_MAP_FUN) || defined(FERRY_MAP_FUNCTOR) || defined(FERRY_TRANSFORM_FUNC) ||       \
    defined(FERRY_TRANSFORM_FUN) || defined(FERRY_TRANSFORM_FN) ||                                 \
    defined(FERRY_TRANSFORM_FUNCTOR) || defined(FERRY_TRANSFORM_OP) || defined(FERRY_MAPPING)
#error "A macro for mapping elements is no parameter. Write FERRY_MAP."
#endif

#if defined(FERRY_LESS_FUN) || defined(FERRY_LESS_FUNCTOR) || defined(FERRY_LESS_OP) ||            \
    defined(FERRY_COMPARE_FUN) || defined(FERRY_COMPARE_FN) || defined(FERRY_COMPARE_FUNCTOR) ||   \
    defined(FERRY_COMPARE_OP) || defined(FERRY_CMP_FUNCTION) || defined(FERRY_CMP_FUNC) ||         \
    defined(FERRY_CMP_FUN) || defined(FERRY_CMP_FN) || defined(FERRY_CMP_FUNCTOR) ||               \
    defined(FERRY_CMP_OP) || defined(FERRY_REVERSE)
#error "A macro for the order is no parameter. Write FERRY_LESS."
#endif

#if defined(FERRY_EQUAL_FUN) || defined(FERRY_EQUAL_FUNCTOR) || defined(FERRY_EQUAL_OP) ||         \
    defined(FERRY_EQ_FUNCTION) || defined(FERRY_EQ_FUNC) || defined(FERRY_EQ_FUN) ||               \
    defined(FERRY_EQ_FN) || defined(FERRY_EQ_FUNCTOR) || defined(FERRY_EQ_OP)
#error "A macro for equality is no parameter. Write FERRY_EQUAL."
#endif

#if defined(FERRY_PREDICATE_FUN) || defined(FERRY_PREDICATE_FUNCTOR) ||                            \
    defined(FERRY_PREDICATE_OP) || defined(FERRY_FILTER_FUNCTION) || defined(FERRY_FILTER_FUNC) || \
    defined(FERRY_FILTER_FUN) || defined(FERRY_FILTER_FN) || defined(FERRY_FILTER_FUNCTOR) ||      \
    defined(FERRY_FILTER_OP)
#error "A macro for choosing elements is no parameter. Write FERRY_PREDICATE."
#endif

#if defined(FERRY_ACCUMULATOR) || defined(FERRY_ACCUMULATOR_TYPE) || defined(FERRY_ACC_TYPE) ||    \
    defined(FERRY_SUM_TYPE)
#error "A macro for the result's type is no parameter. Write FERRY_TYPE and FERRY_INPUT_TYPE."
#endif
