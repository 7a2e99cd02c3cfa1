/** @file
 * The factors that ferry/vector.h and ferry/sparse.h multiply by.
 *
 * Wherever a type-generic macro takes a coefficient, it may be any of these:
 *
 *     ferry_axpy(queue, y, 2.5, x, n);                             a real or complex number
 *     ferry_axpy(queue, y, alpha, x, n);                           a pointer to one
 *     ferry_axpy(queue, y, ferry_quotient(rr, pq), x, n);          *rr / *pq
 *     ferry_axpy(queue, y, ferry_times(-1, ferry_quotient(rr, pq)), x, n);
 *
 * A pointer is to a real or complex float or double in device or pinned memory. It is read in queue
 * order, and again in each replay of a graph. The coefficient is worked out in double precision.
 * For real elements, a complex one fails with FERRY_ERR_ARGUMENT.
 */
#ifndef FERRY_COEFFICIENT_H
#define FERRY_COEFFICIENT_H

#include <ferry/detail/vector_types.h>

/** Made by FERRY_COEFFICIENT(), ferry_quotient() or ferry_times(). All zeros means none. */
typedef struct ferry_coefficient {
    struct {
        double real, imaginary;
        const void *numerator, *denominator;
        ferry_detail_number numerator_type, denominator_type;
        bool is_given;
    } detail;
} ferry_coefficient;

/** A number, a pointer to one, or a ferry_coefficient, as a ferry_coefficient. */
#ifdef __cplusplus
#define FERRY_COEFFICIENT(x) ferry_detail_coefficient(x)
#else
#define FERRY_COEFFICIENT(x)                                                                       \
    __extension__ _Generic((x),                                                                    \
        ferry_coefficient: ferry_detail_same_coefficient,                                          \
        FERRY_DETAIL_EACH_NUMBER(FERRY_DETAIL_COEFFICIENT_AT) default: ferry_detail_constant)(x)
#endif

/** `*numerator / *denominator`. It is 0 if the numerator is, so that a solver which has converged
 * exactly stays so. */
#define ferry_quotient(numerator, denominator)                                                     \
    ferry_detail_quotient(numerator, FERRY_DETAIL_NUMBER_AT(numerator), denominator,               \
                          FERRY_DETAIL_NUMBER_AT(denominator))

/** A real or complex number times any coefficient. */
#define ferry_times(factor, coefficient)                                                           \
    ferry_detail_times(FERRY_DETAIL_COMPLEX(factor), FERRY_COEFFICIENT(coefficient))

FERRY_DETAIL_API ferry_coefficient ferry_detail_constant(ferry_detail_cf64 value);
FERRY_DETAIL_API ferry_coefficient ferry_detail_quotient(const void *numerator,
                                                         ferry_detail_number numerator_type,
                                                         const void *denominator,
                                                         ferry_detail_number denominator_type);
FERRY_DETAIL_API ferry_coefficient ferry_detail_times(ferry_detail_cf64 factor,
                                                      ferry_coefficient coefficient);

#ifdef __cplusplus
extern "C++" {
#define FERRY_DETAIL_COMPLEX(x) ferry_detail_complex(x)

template <class Type> ferry_detail_cf64 ferry_detail_complex(Type value) {
    if constexpr (std::is_class_v<Type>) {
        const double parts[] = {value.real(), value.imag()};
        return __builtin_bit_cast(ferry_detail_cf64, parts);
    } else {
        return value;
    }
}

template <class Type> ferry_coefficient ferry_detail_coefficient(Type value) {
    if constexpr (std::is_same_v<Type, ferry_coefficient>) {
        return value;
    } else if constexpr (std::is_pointer_v<Type>) {
        return ferry_detail_quotient(value, FERRY_DETAIL_NUMBER_AT(value), nullptr,
                                     ferry_detail_number_none);
    } else {
        return ferry_detail_constant(ferry_detail_complex(value));
    }
}
}
#else
#define FERRY_DETAIL_COMPLEX(x) (x)
#define FERRY_DETAIL_COEFFICIENT_AT(suffix, type, real)                                            \
    type * : ferry_detail_coefficient_at_##suffix,                                                 \
             const type * : ferry_detail_coefficient_at_##suffix,
#define FERRY_DETAIL_DEFINE_COEFFICIENT_AT(suffix, type, real)                                     \
    FERRY_DETAIL_GENERATED ferry_coefficient ferry_detail_coefficient_at_##suffix(                 \
        const type *pointer) {                                                                     \
        return ferry_detail_quotient(pointer, ferry_detail_number_##suffix, NULL,                  \
                                     ferry_detail_number_none);                                    \
    }

FERRY_DETAIL_EACH_NUMBER(FERRY_DETAIL_DEFINE_COEFFICIENT_AT)

FERRY_DETAIL_GENERATED ferry_coefficient ferry_detail_same_coefficient(ferry_coefficient same) {
    return same;
}
#endif

#endif
