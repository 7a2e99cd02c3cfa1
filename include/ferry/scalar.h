/** @file
 * The operators and the numbers that built-in algorithms take.
 */
#ifndef FERRY_SCALAR_H
#define FERRY_SCALAR_H

#include <ferry/detail/types.h>

/** A built-in operator. Later versions may add values.
 *
 * Integer sums and products wrap round. FERRY_MIN and FERRY_MAX give NaN if any input is NaN.
 */
typedef enum ferry_op { FERRY_SUM, FERRY_PRODUCT, FERRY_MIN, FERRY_MAX } ferry_op;

/** A number of any built-in type, made by FERRY_SCALAR(). All zeros means that there is none. */
typedef struct ferry_scalar {
    struct {
        ferry_detail_type type; /* the widest of its family */
        uint64_t bits;
    } detail;
} ferry_scalar;

/** @p x as a ferry_scalar.
 *
 * The call that takes it converts it to the type that it needs. It fails with FERRY_ERR_ARGUMENT
 * if that is an integer type which cannot hold the value exactly.
 */
#ifdef __cplusplus
#define FERRY_SCALAR(x)                                                                            \
    (ferry_detail_choice<                                                                          \
        (FERRY_DETAIL_IS_REAL_TYPE(x) ? 2 + (sizeof(x) == sizeof(float))                           \
                                      : FERRY_DETAIL_TYPE_OF((x) + 0LL) == ferry_detail_type_u64), \
        ferry_scalar_i64, ferry_scalar_u64, ferry_scalar_f64, ferry_detail_scalar_f32>::value)(x)
#else
#define FERRY_SCALAR(x)                                                                            \
    __extension__ _Generic((x) + 0LL,                                                              \
        long long: ferry_scalar_i64,                                                               \
        unsigned long long: ferry_scalar_u64,                                                      \
        float: ferry_detail_scalar_f32,                                                            \
        double: ferry_scalar_f64)(x)
#endif

/** FERRY_SCALAR() for a signed integer. */
FERRY_DETAIL_API ferry_scalar ferry_scalar_i64(int64_t value);
/** FERRY_SCALAR() for an unsigned integer. */
FERRY_DETAIL_API ferry_scalar ferry_scalar_u64(uint64_t value);
/** FERRY_SCALAR() for a floating-point number. */
FERRY_DETAIL_API ferry_scalar ferry_scalar_f64(double value);

/* The caller's own conversion to double could flush a subnormal. */
FERRY_DETAIL_API ferry_scalar ferry_detail_scalar_f32(float value);

#endif
