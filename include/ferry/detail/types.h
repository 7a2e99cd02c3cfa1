/* The built-in element types, and how C's types map onto them. */
#ifndef FERRY_DETAIL_TYPES_H
#define FERRY_DETAIL_TYPES_H

#include <ferry/detail/base.h>
#include <limits.h>

typedef enum ferry_detail_type {
    ferry_detail_type_none,
    ferry_detail_type_i8,
    ferry_detail_type_i16,
    ferry_detail_type_i32,
    ferry_detail_type_i64,
    ferry_detail_type_u8,
    ferry_detail_type_u16,
    ferry_detail_type_u32,
    ferry_detail_type_u64,
    ferry_detail_type_f32,
    ferry_detail_type_f64
} ferry_detail_type;

#define FERRY_DETAIL_EACH_TYPE(apply)                                                              \
    apply(i8, int8_t) apply(i16, int16_t) apply(i32, int32_t) apply(i64, int64_t)                  \
        apply(u8, uint8_t) apply(u16, uint16_t) apply(u32, uint32_t) apply(u64, uint64_t)          \
            apply(f32, float) apply(f64, double)

FERRY_DETAIL_ASSERT(sizeof(int) == 4 && sizeof(long) == 8, "Ferry needs an LP64 platform");

#ifdef __cplusplus
extern "C++" {
#include <ferry/detail/types_cxx.h>
}
#else
#define FERRY_DETAIL_POINTER(pointer) (pointer)

/* A constant that does not compile unless `condition` holds. */
#define FERRY_DETAIL_REQUIRE(condition, message)                                                   \
    (__extension__ sizeof(struct {                                                                 \
        _Static_assert(condition, message);                                                        \
        char unused;                                                                               \
    }))

/* Qualifiers do not count. */
#define FERRY_DETAIL_SAME_TYPE(a, b) __builtin_types_compatible_p(a, b)

#if CHAR_MIN < 0
#define FERRY_DETAIL_FOR_CHAR(prefix) prefix##i8
#else
#define FERRY_DETAIL_FOR_CHAR(prefix) prefix##u8
#endif

/* `choice`, unless `value` is void or `is_taken` is false. `kinds` says what is taken. */
#define FERRY_DETAIL_CHECKED(value, is_taken, kinds, choice)                                       \
    __builtin_choose_expr(FERRY_DETAIL_REFUSE_VOID(value) +                                        \
                              FERRY_DETAIL_REQUIRE(is_taken, #value " must be " kinds),            \
                          choice, 0)

#define FERRY_DETAIL_IS_BUILTIN(value)                                                             \
    (__extension__ _Generic((__typeof__(((void)0, value)) *)0,                                     \
         char *: 1,                                                                                \
         signed char *: 1,                                                                         \
         short *: 1,                                                                               \
         int *: 1,                                                                                 \
         long *: 1,                                                                                \
         long long *: 1,                                                                           \
         bool *: 1,                                                                                \
         unsigned char *: 1,                                                                       \
         unsigned short *: 1,                                                                      \
         unsigned *: 1,                                                                            \
         unsigned long *: 1,                                                                       \
         unsigned long long *: 1,                                                                  \
         float *: 1,                                                                               \
         double *: 1,                                                                              \
         default: 0))

/* The name that is `prefix` and then the suffix for the type of `value`, which is not evaluated. */
#define FERRY_DETAIL_BY_TYPE(prefix, value)                                                        \
    FERRY_DETAIL_CHECKED(                                                                          \
        value, FERRY_DETAIL_IS_BUILTIN(value),                                                     \
        "an integer, a float or a double. For other types, use a template of ferry/algo/",         \
        FERRY_DETAIL_NAME_BY_TYPE(prefix, value))
#define FERRY_DETAIL_NAME_BY_TYPE(prefix, value)                                                   \
    (__extension__ _Generic((value),                                                               \
         char: FERRY_DETAIL_FOR_CHAR(prefix),                                                      \
         signed char: prefix##i8,                                                                  \
         short: prefix##i16,                                                                       \
         int: prefix##i32,                                                                         \
         long: prefix##i64,                                                                        \
         long long: prefix##i64,                                                                   \
         bool: prefix##u8,                                                                         \
         unsigned char: prefix##u8,                                                                \
         unsigned short: prefix##u16,                                                              \
         unsigned: prefix##u32,                                                                    \
         unsigned long: prefix##u64,                                                               \
         unsigned long long: prefix##u64,                                                          \
         float: prefix##f32,                                                                       \
         double: prefix##f64))
#endif

/* GNU C gives void a size of 1, so a call would move bytes. */
#define FERRY_DETAIL_REFUSE_VOID(value)                                                            \
    FERRY_DETAIL_REQUIRE(!FERRY_DETAIL_SAME_TYPE(__typeof__(value), void),                         \
                         #value " is void. Cast the pointer to the type of its elements")

#define FERRY_DETAIL_POINTS_TO_BOOL(pointer) FERRY_DETAIL_SAME_TYPE(__typeof__(*(pointer)), bool)

/* The type of what `pointer` points to. A bool would be left with any value by a sum. */
#define FERRY_DETAIL_OUTPUT_TYPE(pointer)                                                          \
    (FERRY_DETAIL_POINTS_TO_BOOL(pointer) ? ferry_detail_type_none                                 \
                                          : FERRY_DETAIL_BY_TYPE(ferry_detail_type_, *(pointer)))

/* `pointer`, which compiles only if it is NULL or points to the type that `model` points to. */
#define FERRY_DETAIL_LIKE(pointer, model)                                                          \
    ((void)FERRY_DETAIL_REFUSE_VOID(*(model)),                                                     \
     (void)FERRY_DETAIL_REQUIRE(                                                                   \
         FERRY_DETAIL_SAME_TYPE(__typeof__(*(1 ? (pointer) : (model))), __typeof__(*(model))),     \
         #pointer " must be a pointer to the same type as " #model),                               \
     FERRY_DETAIL_POINTER(pointer))

#endif
