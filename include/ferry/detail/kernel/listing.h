/* Checks the list of types that a kernel's macro was given, before any other use of them, so that
 * the first error names the slip. */
#ifndef FERRY_DETAIL_KERNEL_LISTING_H
#define FERRY_DETAIL_KERNEL_LISTING_H

#include <ferry/detail/item.h>
#include <ferry/detail/repeat.h>

/* C cannot take the type out of a declaration such as `float *x`, but its text mostly shows that it
 * is one: the last word follows a star or another type, and is no keyword. The padding keeps each
 * comparison inside the text. */
#define FERRY_DETAIL_PADDED(type) "     " #type
#define FERRY_DETAIL_STARTS(text, word) (__builtin_strncmp((text) + 5, word, sizeof(word) - 1) == 0)
#define FERRY_DETAIL_ENDS(text, end)                                                               \
    (__builtin_strcmp((text) + __builtin_strlen(text) - (sizeof(end) - 1), end) == 0)
#define FERRY_DETAIL_EITHER_END(text, start, end)                                                  \
    (FERRY_DETAIL_STARTS(text, start) || FERRY_DETAIL_ENDS(text, end))
#define FERRY_DETAIL_HAS_QUALIFIER_LAST(text)                                                      \
    (FERRY_DETAIL_ENDS(text, "const") || FERRY_DETAIL_ENDS(text, "atile") ||                       \
     FERRY_DETAIL_ENDS(text, "trict") || FERRY_DETAIL_ENDS(text, "__") ||                          \
     FERRY_DETAIL_ENDS(text, "nnull") || FERRY_DETAIL_ENDS(text, "lable") ||                       \
     FERRY_DETAIL_ENDS(text, "tomic"))
#define FERRY_DETAIL_HAS_KEYWORD(text)                                                             \
    (FERRY_DETAIL_STARTS(text, "const ") || FERRY_DETAIL_STARTS(text, "volatile ") ||              \
     FERRY_DETAIL_STARTS(text, "struct ") || FERRY_DETAIL_STARTS(text, "union ") ||                \
     FERRY_DETAIL_STARTS(text, "enum ") || FERRY_DETAIL_STARTS(text, "class ") ||                  \
     FERRY_DETAIL_STARTS(text, "typename ") || FERRY_DETAIL_STARTS(text, "unsigned ") ||           \
     FERRY_DETAIL_EITHER_END(text, "signed ", "igned") ||                                          \
     FERRY_DETAIL_EITHER_END(text, "long ", " long") ||                                            \
     FERRY_DETAIL_EITHER_END(text, "short ", "short") ||                                           \
     FERRY_DETAIL_EITHER_END(text, "_", "mplex"))
#define FERRY_DETAIL_HAS_NAME(text)                                                                \
    (!__builtin_strchr(text, '<') && !__builtin_strchr(text, '(') &&                               \
     !__builtin_strchr(text, ':') && !FERRY_DETAIL_ENDS(text, "*") &&                              \
     !FERRY_DETAIL_ENDS(text, "&") && !FERRY_DETAIL_ENDS(text, "]") &&                             \
     !FERRY_DETAIL_HAS_QUALIFIER_LAST(text) &&                                                     \
     (__builtin_strchr(text, '*') ||                                                               \
      (__builtin_strchr((text) + 5, ' ') && !FERRY_DETAIL_HAS_KEYWORD(text))))

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
int ferry_detail_check_type(const char *text) __attribute__((diagnose_if(
    FERRY_DETAIL_HAS_NAME(text),
    "a kernel's macro takes only the types of the parameters; delete their names", "error")));
#pragma clang diagnostic pop

#define FERRY_DETAIL_TYPE(k, type) , type
#define FERRY_DETAIL_CHECK_TYPE(k, type)                                                           \
    FERRY_DETAIL_ASSERT(sizeof(ferry_detail_check_type(FERRY_DETAIL_PADDED(type))), "");           \
    FERRY_DETAIL_ASSERT(!FERRY_DETAIL_IS_SAME(void (*)(type), void (*)(struct ferry_item)),        \
                        "a kernel's macro takes the types after the item; delete ferry_item");

#ifdef __cplusplus
#define FERRY_DETAIL_IS_SAME(a, b) __is_same(a, b)
/* The function may be overloaded. C++'s own error says which parameter differs. */
#define FERRY_DETAIL_CHECK_FUNCTION(name, ...)                                                     \
    __attribute__((unused)) static constexpr void (                                                \
        *FERRY_DETAIL_JOIN(ferry_types_listed_for_, name))(                                        \
        struct ferry_item FERRY_DETAIL_EACH(FERRY_DETAIL_TYPE, __VA_ARGS__)) = name;
#else
#define FERRY_DETAIL_IS_SAME(a, b) __builtin_types_compatible_p(a, b)
#define FERRY_DETAIL_CHECK_FUNCTION(name, ...)                                                     \
    _Static_assert(FERRY_DETAIL_IS_SAME(                                                           \
                       __typeof__(name),                                                           \
                       void(struct ferry_item FERRY_DETAIL_EACH(FERRY_DETAIL_TYPE, __VA_ARGS__))), \
                   "the types listed for " FERRY_DETAIL_STRING(                                    \
                       name) " are not those of its parameters; "                                  \
                             "list each one after the ferry_item, in order, for a function that "  \
                             "returns void");
#endif

/* Takes (name, types...). */
#define FERRY_DETAIL_CHECK_LISTING(...)                                                            \
    FERRY_DETAIL_EACH(FERRY_DETAIL_CHECK_TYPE, __VA_ARGS__)                                        \
    FERRY_DETAIL_CHECK_FUNCTION(FERRY_DETAIL_FIRST(__VA_ARGS__), __VA_ARGS__)

#endif
