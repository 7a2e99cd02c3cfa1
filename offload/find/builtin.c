/* Searches and counts of the built-in types. Integers of one width share an instance. */
#include "algo/nesting.h"
#include "common/scalar.h"

#include <ferry/detail/algo/common/support.h>
#include <ferry/find.h>

/* A ferry_comparison is a set of FERRY_IS_LESS, FERRY_IS_EQUAL and FERRY_IS_GREATER. */
typedef struct test {
    uint64_t bits;
    uint64_t sign; /* the bit to invert, for integers to ascend as unsigned */
    ferry_comparison comparison;
} test;

FERRY_DETAIL_INLINE bool holds(ferry_comparison comparison, bool is_less, bool is_equal,
                               bool is_greater) {
    return comparison == FERRY_IS_UNEQUAL
               ? !is_equal
               : (comparison & (is_less * FERRY_IS_LESS | is_equal * FERRY_IS_EQUAL |
                                is_greater * FERRY_IS_GREATER)) != 0;
}

#define COMPARE(comparison, a, b) holds(comparison, (a) < (b), (a) == (b), (a) > (b))
#define INTEGER_PASSES(x, of)                                                                      \
    COMPARE((of).comparison, (__typeof__(x))((x) ^ (of).sign),                                     \
            (__typeof__(x))((of).bits ^ (of).sign))
#define REAL_PASSES(x, of)                                                                         \
    COMPARE((of).comparison, (double)(x), __builtin_bit_cast(double, (of).bits))

#define FERRY_NAME find_u8
#define FERRY_TYPE uint8_t
#define FERRY_CONTEXT test
#define FERRY_PREDICATE INTEGER_PASSES
#include <ferry/algo/find.h>

#define FERRY_NAME find_u16
#define FERRY_TYPE uint16_t
#define FERRY_CONTEXT test
#define FERRY_PREDICATE INTEGER_PASSES
#include <ferry/algo/find.h>

#define FERRY_NAME find_u32
#define FERRY_TYPE uint32_t
#define FERRY_CONTEXT test
#define FERRY_PREDICATE INTEGER_PASSES
#include <ferry/algo/find.h>

#define FERRY_NAME find_u64
#define FERRY_TYPE uint64_t
#define FERRY_CONTEXT test
#define FERRY_PREDICATE INTEGER_PASSES
#include <ferry/algo/find.h>

#define FERRY_NAME find_f32
#define FERRY_TYPE float
#define FERRY_CONTEXT test
#define FERRY_PREDICATE REAL_PASSES
#include <ferry/algo/find.h>

#define FERRY_NAME find_f64
#define FERRY_TYPE double
#define FERRY_CONTEXT test
#define FERRY_PREDICATE REAL_PASSES
#include <ferry/algo/find.h>

#define FIND(suffix)                                                                               \
    (counts ? find_##suffix##_count_ex : find_##suffix##_first_ex)(queue, out, in, of, n, options)

static ferry_status find(bool counts, ferry_queue *queue, size_t *out, const void *in,
                         ferry_detail_type type, size_t n, test of, ferry_find_options options) {
    if (type >= ferry_detail_type_f32) {
        return type == ferry_detail_type_f32 ? FIND(f32) : FIND(f64);
    }
    switch (ferry_type_size(type)) {
    case sizeof(uint8_t):
        return FIND(u8);
    case sizeof(uint16_t):
        return FIND(u16);
    case sizeof(uint32_t):
        return FIND(u32);
    default:
        return FIND(u64);
    }
}

ferry_status ferry_detail_find(bool counts, ferry_queue *queue, size_t *out, const void *in,
                               ferry_detail_type type, size_t n, ferry_comparison comparison,
                               ferry_scalar value, ferry_find_options options) {
    const char *call = counts ? "ferry_count_if" : "ferry_find_first";
    size_t size = ferry_type_size(type);
    test of = {.sign = type <= ferry_detail_type_i64 ? (uint64_t)1 << (8 * size - 1) : 0,
               .comparison = comparison};
    ferry_detail_type compared = type == ferry_detail_type_f32 ? ferry_detail_type_f64 : type;
    if (ferry_scalar_bits(&of.bits, call, "value", value, compared) != FERRY_OK) {
        return ferry_refuse_call(queue);
    }
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, call, queue);
    if (comparison < FERRY_IS_LESS || comparison > FERRY_IS_AT_LEAST) {
        ferry_detail_builder_fail(&builder, FERRY_ERR_ARGUMENT,
                                  "comparison is %d; use one such as FERRY_IS_LESS", comparison);
    }
    ferry_detail_builder_check(&builder, (ferry_detail_array){"in", in, size, size}, n);
    ferry_detail_builder_check_count(&builder, options.count);
    FERRY_NEST(&builder, (ferry_arena){0}, find(counts, queue, out, in, type, n, of, options));
    return ferry_detail_builder_submit(&builder);
}
