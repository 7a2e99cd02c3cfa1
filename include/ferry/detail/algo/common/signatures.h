/* Part of begin.h: uses each parameter once, in a function that nothing calls.
 *
 * A parameter may be a macro, whose type nothing can ask for. So each use follows a line marker
 * whose "file" states the rule, and the compiler prints that before its own error. A marker also
 * ends a system header, in which a conversion that loses bits would pass in silence. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
#pragma clang diagnostic error "-Wimplicit-function-declaration"
#pragma clang diagnostic error "-Wincompatible-pointer-types"
#pragma clang diagnostic error "-Wint-conversion"
#pragma clang diagnostic error "-Wfloat-conversion"
#pragma clang diagnostic error "-Wimplicit-float-conversion"
#pragma clang diagnostic error "-Wimplicit-int-conversion"
#pragma clang diagnostic error "-Wshorten-64-to-32"
#pragma clang diagnostic ignored "-Wimplicit-int-float-conversion"

#define FERRY_DETAIL_TEXT_(...) #__VA_ARGS__
#define FERRY_DETAIL_TEXT(...) FERRY_DETAIL_TEXT_(__VA_ARGS__)

/* Any call must compile, but only that of a true function is searched for conversions, which in a
 * macro may be meant. A macro shows itself by changing the text of the call. */
#define FERRY_DETAIL_TRY(function, arguments, otherwise)                                           \
    __builtin_choose_expr(sizeof FERRY_DETAIL_TEXT(function arguments) ==                          \
                              sizeof FERRY_DETAIL_TEXT(function) + sizeof #arguments,              \
                          function arguments, otherwise)

#define FERRY_DETAIL_TRY_TYPE(variable, ...)                                                       \
    __typeof__(__VA_ARGS__) variable = *(__typeof__(__VA_ARGS__) *)ferry_any

/* clang-format off */
/* NOLINTBEGIN */
# 1 "<FERRY_NAME must be a name that no other instance has>"
FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(try_parameters)(void *ferry_any, ferry_item ferry_it) {
#ifdef FERRY_TYPE
# 1 "<FERRY_TYPE must be a complete type>"
    FERRY_DETAIL_TRY_TYPE(ferry_value, FERRY_TYPE);
#endif
#ifdef FERRY_INPUT_TYPE
# 1 "<FERRY_INPUT_TYPE must be a complete type>"
    FERRY_DETAIL_TRY_TYPE(ferry_input, FERRY_INPUT_TYPE);
#elif defined(FERRY_TYPE)
    FERRY_DETAIL_TRY_TYPE(ferry_input, FERRY_TYPE);
#endif
#ifdef FERRY_KEY_TYPE
# 1 "<FERRY_KEY_TYPE must be a complete type>"
    FERRY_DETAIL_TRY_TYPE(ferry_key, FERRY_KEY_TYPE);
#endif
#ifdef FERRY_VALUE_TYPE
# 1 "<FERRY_VALUE_TYPE must be a complete type>"
    FERRY_DETAIL_TRY_TYPE(ferry_paired, FERRY_VALUE_TYPE);
#endif
#ifdef FERRY_CONTEXT
# 1 "<FERRY_CONTEXT must be a complete type; wrap an array in a struct>"
    FERRY_DETAIL_TRY_TYPE(ferry_context, FERRY_CONTEXT);
#endif
    size_t ferry_index = *(size_t *)ferry_any;

#if defined(FERRY_MAP) && defined(FERRY_CONTEXT)
# 1 "<FERRY_MAP must be FERRY_TYPE f(FERRY_INPUT_TYPE, FERRY_CONTEXT), all by value>"
    ferry_value = FERRY_DETAIL_TRY(FERRY_MAP, (ferry_input, ferry_context), ferry_value);
#elif defined(FERRY_MAP)
# 1 "<FERRY_MAP must be FERRY_TYPE f(FERRY_INPUT_TYPE), as there is no FERRY_CONTEXT>"
    ferry_value = FERRY_DETAIL_TRY(FERRY_MAP, (ferry_input), ferry_value);
#endif
/* The index is seen to be small, so that a function may take it as an int. */
#if defined(FERRY_INDEX_FUNCTION) && defined(FERRY_CONTEXT)
# 1 "<FERRY_INDEX_FUNCTION must be FERRY_TYPE f(size_t, FERRY_CONTEXT), all by value>"
    ferry_value =
        FERRY_DETAIL_TRY(FERRY_INDEX_FUNCTION, ((ferry_index & 1), ferry_context), ferry_value);
#elif defined(FERRY_INDEX_FUNCTION)
# 1 "<FERRY_INDEX_FUNCTION must be FERRY_TYPE f(size_t), as there is no FERRY_CONTEXT>"
    ferry_value = FERRY_DETAIL_TRY(FERRY_INDEX_FUNCTION, ((ferry_index & 1)), ferry_value);
#endif
#if defined(FERRY_ITEM_FUNCTION) && defined(FERRY_CONTEXT)
# 1 "<FERRY_ITEM_FUNCTION must be FERRY_TYPE f(ferry_item, FERRY_CONTEXT), all by value>"
    ferry_value = FERRY_DETAIL_TRY(FERRY_ITEM_FUNCTION, (ferry_it, ferry_context), ferry_value);
#elif defined(FERRY_ITEM_FUNCTION)
# 1 "<FERRY_ITEM_FUNCTION must be FERRY_TYPE f(ferry_item), as there is no FERRY_CONTEXT>"
    ferry_value = FERRY_DETAIL_TRY(FERRY_ITEM_FUNCTION, (ferry_it), ferry_value);
#endif
#if defined(FERRY_PREDICATE) && defined(FERRY_CONTEXT)
# 1 "<FERRY_PREDICATE must be bool f(FERRY_TYPE, FERRY_CONTEXT), all by value>"
    (void)!FERRY_DETAIL_TRY(FERRY_PREDICATE, (ferry_value, ferry_context), 0);
#elif defined(FERRY_PREDICATE)
# 1 "<FERRY_PREDICATE must be bool f(FERRY_TYPE), as there is no FERRY_CONTEXT>"
    (void)!FERRY_DETAIL_TRY(FERRY_PREDICATE, (ferry_value), 0);
#endif
#if defined(FERRY_INDEX_PREDICATE) && defined(FERRY_CONTEXT)
# 1 "<FERRY_INDEX_PREDICATE must be bool f(size_t, FERRY_CONTEXT), all by value>"
    (void)!FERRY_DETAIL_TRY(FERRY_INDEX_PREDICATE, ((ferry_index & 1), ferry_context), 0);
#elif defined(FERRY_INDEX_PREDICATE)
# 1 "<FERRY_INDEX_PREDICATE must be bool f(size_t), as there is no FERRY_CONTEXT>"
    (void)!FERRY_DETAIL_TRY(FERRY_INDEX_PREDICATE, ((ferry_index & 1)), 0);
#endif
#if defined(FERRY_KEY_FUNCTION) && defined(FERRY_CONTEXT)
# 1 "<FERRY_KEY_FUNCTION must be number f(FERRY_TYPE, FERRY_CONTEXT), all by value>"
    (void)FERRY_DETAIL_TRY(FERRY_KEY_FUNCTION, (ferry_value, ferry_context), 0);
#elif defined(FERRY_KEY_FUNCTION)
# 1 "<FERRY_KEY_FUNCTION must be number f(FERRY_TYPE), as there is no FERRY_CONTEXT>"
    (void)FERRY_DETAIL_TRY(FERRY_KEY_FUNCTION, (ferry_value), 0);
#endif
#if defined(FERRY_BIN) && defined(FERRY_CONTEXT)
# 1 "<FERRY_BIN must be size_t f(FERRY_TYPE, FERRY_CONTEXT), all by value>"
    (void)(size_t)FERRY_DETAIL_TRY(FERRY_BIN, (ferry_value, ferry_context), 0);
#elif defined(FERRY_BIN)
# 1 "<FERRY_BIN must be size_t f(FERRY_TYPE), as there is no FERRY_CONTEXT>"
    (void)(size_t)FERRY_DETAIL_TRY(FERRY_BIN, (ferry_value), 0);
#endif
#if defined(FERRY_LESS) && defined(FERRY_CONTEXT)
# 1 "<FERRY_LESS must be bool f(FERRY_KEY_TYPE, FERRY_KEY_TYPE, FERRY_CONTEXT), all by value>"
    (void)!FERRY_DETAIL_TRY(FERRY_LESS, (ferry_key, ferry_key, ferry_context), 0);
#elif defined(FERRY_LESS)
# 1 "<FERRY_LESS must be bool f(FERRY_KEY_TYPE, FERRY_KEY_TYPE), as there is no FERRY_CONTEXT>"
    (void)!FERRY_DETAIL_TRY(FERRY_LESS, (ferry_key, ferry_key), 0);
#endif
#if defined(FERRY_EQUAL) && defined(FERRY_KEY_TYPE)
# 1 "<FERRY_EQUAL must be bool f(FERRY_KEY_TYPE, FERRY_KEY_TYPE), with no context>"
    (void)!FERRY_DETAIL_TRY(FERRY_EQUAL, (ferry_key, ferry_key), 0);
#elif defined(FERRY_EQUAL) && defined(FERRY_CONTEXT)
# 1 "<FERRY_EQUAL must be bool f(FERRY_TYPE, FERRY_TYPE, FERRY_CONTEXT), all by value>"
    (void)!FERRY_DETAIL_TRY(FERRY_EQUAL, (ferry_value, ferry_value, ferry_context), 0);
#elif defined(FERRY_EQUAL)
# 1 "<FERRY_EQUAL must be bool f(FERRY_TYPE, FERRY_TYPE), as there is no FERRY_CONTEXT>"
    (void)!FERRY_DETAIL_TRY(FERRY_EQUAL, (ferry_value, ferry_value), 0);
#endif

#if FERRY_DETAIL_BUILTIN_OPERATOR >= FERRY_DETAIL_OPERATOR_MIN
    FERRY_DETAIL_ASSERT(FERRY_DETAIL_IS_INTEGER(ferry_value) || FERRY_DETAIL_IS_FLOAT(ferry_value),
                        "FERRY_MIN and FERRY_MAX need FERRY_TYPE to be an integer or a float");
#elif FERRY_DETAIL_BUILTIN_OPERATOR
# 1 "<FERRY_SUM and FERRY_PRODUCT need FERRY_TYPE to be a number>"
    (void)(ferry_value * ferry_value);
#elif defined(FERRY_OPERATOR)
# 1 "<FERRY_OPERATOR must be FERRY_TYPE f(FERRY_TYPE, FERRY_TYPE), or a ferry_op>"
    /* `+(a, b)` would compile, and give b. */
    FERRY_DETAIL_ASSERT(sizeof FERRY_DETAIL_TEXT(FERRY_OPERATOR) > 2 ||
                            FERRY_DETAIL_TEXT(FERRY_OPERATOR)[0] >= 'A',
                        "FERRY_OPERATOR is a bare sign. Write FERRY_SUM, or a macro of (a, b)");
    FERRY_DETAIL_ASSERT(!__builtin_constant_p(FERRY_OPERATOR(ferry_value, ferry_value)),
                        "FERRY_OPERATOR(a, b) ignores a and b. For FERRY_SUM, leave out (a, b)");
    ferry_value = FERRY_DETAIL_TRY(FERRY_OPERATOR, (ferry_value, ferry_value), ferry_value);
#endif
#ifdef FERRY_IDENTITY
# 1 "<FERRY_IDENTITY must be an initialiser for a FERRY_TYPE>"
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wconversion"
    __typeof__(FERRY_TYPE) ferry_identity = FERRY_IDENTITY;
#pragma clang diagnostic pop
#endif

/* The defaults. */
#if (FERRY_DETAIL_TAKES & FERRY_DETAIL_P_LESS) && !defined(FERRY_LESS)
# 1 "<FERRY_KEY_TYPE must be a number, as there is no FERRY_LESS>"
    (void)(ferry_key <= ferry_key), (void)(double)ferry_key;
#elif (FERRY_DETAIL_TAKES & FERRY_DETAIL_P_EQUAL) && !defined(FERRY_EQUAL)
# 1 "<the type must have ==, as there is no FERRY_EQUAL>"
#ifdef FERRY_KEY_TYPE
    (void)(ferry_key == ferry_key);
#else
    (void)(ferry_value == ferry_value);
#endif
#elif (FERRY_DETAIL_TAKES & FERRY_DETAIL_P_BIN) && !defined(FERRY_BIN)
    FERRY_DETAIL_ASSERT(FERRY_DETAIL_IS_INTEGER(ferry_value),
                        "FERRY_TYPE must be an integer, as there is no FERRY_BIN");
#elif (FERRY_DETAIL_OPTIONS & FERRY_DETAIL_P_OPERATOR) && !defined(FERRY_OPERATOR)
# 1 "<FERRY_TYPE must be a number, as there is no FERRY_OPERATOR>"
    (void)(ferry_value - ferry_value);
#endif
#if defined(FERRY_INPUT_TYPE) && !defined(FERRY_MAP) && !defined(FERRY_DETAIL_INDEXED_MAP)
# 1 "<FERRY_INPUT_TYPE must convert to FERRY_TYPE, as there is no FERRY_MAP>"
#pragma clang diagnostic ignored "-Wconversion"
    ferry_value = ferry_input;
#endif
}
/* NOLINTEND */
/* clang-format on */

#pragma clang diagnostic pop
