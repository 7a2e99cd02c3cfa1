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
/* Qualifiers do not count. */
#define FERRY_DETAIL_SAME_TYPE(a, b) __builtin_types_compatible_p(a, b)

#if CHAR_MIN < 0
#define FERRY_DETAIL_FOR_CHAR(prefix) prefix##i8
#else
#define FERRY_DETAIL_FOR_CHAR(prefix) prefix##u8
#endif

/* The name that is `prefix` and then the suffix for the type of `value`, which is not evaluated. */
#define FERRY_DETAIL_BY_TYPE(prefix, value)                                                        \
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

#define FERRY_DETAIL_POINTS_TO_BOOL(pointer) FERRY_DETAIL_SAME_TYPE(__typeof__(*(pointer)), bool)

/* The type of what `pointer` points to. A bool would be left with any value by a sum. */
#define FERRY_DETAIL_OUTPUT_TYPE(pointer)                                                          \
    (FERRY_DETAIL_POINTS_TO_BOOL(pointer) ? ferry_detail_type_none                                 \
                                          : FERRY_DETAIL_BY_TYPE(ferry_detail_type_, *(pointer)))

/* `pointer`, which compiles only if it is NULL or points to the type that `model` points to. */
#define FERRY_DETAIL_LIKE(pointer, model)                                                          \
    ((void)sizeof(&(1 ? (pointer) : (model))[0] - (model)), FERRY_DETAIL_POINTER(pointer))

#endif
