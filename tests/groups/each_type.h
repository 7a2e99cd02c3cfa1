/* Includes TYPED_TESTS once for each type that atomics and built-in collectives take.
 *
 * That file has the type as NUMBER, and IS_REAL as 0 or 1. TYPED() gives a name the type's suffix.
 */
#include <limits.h>
#include <math.h>

#define JOIN(a, b) a##_##b
#define WITH_SUFFIX(name, suffix) JOIN(name, suffix)
#define TYPED(name) WITH_SUFFIX(name, SUFFIX)
#define EXPANDED_TEST(name) DEVICE_TEST(name)
#define TYPED_TEST(name) EXPANDED_TEST(TYPED(name))

#define BY_TYPE(i32, u32, i64, u64, real)                                                          \
    _Generic((NUMBER)0,                                                                            \
        int: (i32),                                                                                \
        unsigned: (u32),                                                                           \
        long long: (i64),                                                                          \
        uint64_t: (u64),                                                                           \
        default: (real))
#define LEAST ((NUMBER)BY_TYPE(INT_MIN, 0, LLONG_MIN, 0, -INFINITY))
#define GREATEST ((NUMBER)BY_TYPE(INT_MAX, UINT_MAX, LLONG_MAX, UINT64_MAX, INFINITY))
/* Integers do their arithmetic unsigned, where overflow is defined. */
#define WRAPPING(x) ((__typeof__(BY_TYPE(0U, 0U, 0UL, 0UL, (NUMBER)0)))(x))
#define WRAPPED(a, operator, b) ((NUMBER)(WRAPPING(a) operator WRAPPING(b)))

#define IS_REAL 0
#define SUFFIX i32
#define NUMBER int
#include TYPED_TESTS
#undef SUFFIX
#undef NUMBER

#define SUFFIX u32
#define NUMBER unsigned
#include TYPED_TESTS
#undef SUFFIX
#undef NUMBER

#define SUFFIX i64
#define NUMBER long long
#include TYPED_TESTS
#undef SUFFIX
#undef NUMBER

#define SUFFIX u64
#define NUMBER uint64_t
#include TYPED_TESTS
#undef SUFFIX
#undef NUMBER

#undef IS_REAL
#define IS_REAL 1
#define SUFFIX f32
#define NUMBER float
#include TYPED_TESTS
#undef SUFFIX
#undef NUMBER

#define SUFFIX f64
#define NUMBER double
#include TYPED_TESTS
#undef SUFFIX
#undef NUMBER
