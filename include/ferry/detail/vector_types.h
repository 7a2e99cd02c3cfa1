/* The element types of vectors and sparse matrices, and how C's and C++'s types map onto them. */
#ifndef FERRY_DETAIL_VECTOR_TYPES_H
#define FERRY_DETAIL_VECTOR_TYPES_H

#include <ferry/detail/element_checks.h>

typedef enum ferry_detail_number {
    ferry_detail_number_none,
    ferry_detail_number_f32,
    ferry_detail_number_f64,
    ferry_detail_number_cf32,
    ferry_detail_number_cf64
} ferry_detail_number;

__extension__ typedef float _Complex ferry_detail_cf32;
__extension__ typedef double _Complex ferry_detail_cf64;

/* Each with the type of its real part. */
#define FERRY_DETAIL_EACH_NUMBER(apply)                                                            \
    apply(f32, float, float) apply(f64, double, double) apply(cf32, ferry_detail_cf32, float)      \
        apply(cf64, ferry_detail_cf64, double)

#ifdef __cplusplus
extern "C++" {
template <class Type> constexpr int ferry_detail_kind_of(const Type *, ...) {
    return std::is_same_v<Type, float>               ? ferry_detail_number_f32
           : std::is_same_v<Type, double>            ? ferry_detail_number_f64
           : std::is_same_v<Type, ferry_detail_cf32> ? ferry_detail_number_cf32
           : std::is_same_v<Type, ferry_detail_cf64> ? ferry_detail_number_cf64
                                                     : ferry_detail_number_none;
}

/* For std::complex, whose header is slow to compile. */
template <class Type>
constexpr auto ferry_detail_kind_of(const Type *pointer, int) -> decltype(pointer->imag(), 0) {
    using Part = decltype(pointer->imag());
    return std::is_same_v<Part, float>    ? ferry_detail_number_cf32
           : std::is_same_v<Part, double> ? ferry_detail_number_cf64
                                          : ferry_detail_number_none;
}

template <class Type> constexpr ferry_detail_number ferry_detail_number_of() {
    constexpr int kind =
        ferry_detail_kind_of(static_cast<const std::remove_reference_t<Type> *>(nullptr), 0);
    static_assert(kind != ferry_detail_number_none, "this call takes real and complex floats");
    return static_cast<ferry_detail_number>(kind);
}
}

#define FERRY_DETAIL_BY_NUMBER(prefix, x)                                                          \
    (ferry_detail_choice<ferry_detail_number_of<decltype(x)>() - 1, prefix##f32, prefix##f64,      \
                         prefix##cf32, prefix##cf64>::value)
#else
#define FERRY_DETAIL_IS_NUMBER(value)                                                              \
    (__extension__ _Generic((__typeof__(((void)0, value)) *)0,                                     \
         float *: 1,                                                                               \
         double *: 1,                                                                              \
         ferry_detail_cf32 *: 1,                                                                   \
         ferry_detail_cf64 *: 1,                                                                   \
         default: 0))

/* The name that is `prefix` and then the suffix for the type of `value`, which is not evaluated. */
#define FERRY_DETAIL_BY_NUMBER(prefix, value)                                                      \
    FERRY_DETAIL_CHECKED(value, FERRY_DETAIL_IS_NUMBER(value),                                     \
                         "a real or complex float or double",                                      \
                         (__extension__ _Generic((value),                                          \
                              float: prefix##f32,                                                  \
                              double: prefix##f64,                                                 \
                              ferry_detail_cf32: prefix##cf32,                                     \
                              ferry_detail_cf64: prefix##cf64)))
#endif

#define FERRY_DETAIL_NUMBER_AT(pointer) FERRY_DETAIL_BY_NUMBER(ferry_detail_number_, *(pointer))

#endif
