/* The built-in reductions for one type: ELEMENT, whose suffix is SUFFIX and whose size is
 * ELEMENT_BITS. IS_FLOAT is 0 or 1. */
#include "common/scalar.h"

#include <ferry/detail/algo/reduce/plan.h>
#include <ferry/reduce.h>

#define FOR_ELEMENT(prefix) FERRY_DETAIL_JOIN(prefix, SUFFIX)

/* Integers accumulate unsigned, where overflow is defined. The store keeps the low bytes. */
#if IS_FLOAT
typedef float narrow;
typedef double wide;
#else
typedef uint32_t narrow;
typedef uint64_t wide;
#endif

/* What turns a total into the result. */
typedef struct ending {
    uint64_t initial_bits; /* or the identity's, if there may be no elements */
    uint32_t out_bytes;
    bool has_initial;
} ending;

typedef struct located {
    size_t index;
    ELEMENT value;
} located;

#if IS_FLOAT
#define IS_NAN(x) __builtin_isnan(x)
#else
#define IS_NAN(x) false
#endif

/* Sign- or zero-extended, or converted, as the element's type asks. */
#if IS_FLOAT
typedef double ordered;
#else
typedef __typeof__(_Generic((ELEMENT)0,
                       int8_t: 0L,
                       int16_t: 0L,
                       int32_t: 0L,
                       int64_t: 0L,
                       default: 0UL)) ordered;
#endif

#define ADD(a, b) ((a) + (b))
#define MULTIPLY(a, b) ((a) * (b))
#define LESSER(a, b) ((b) < (a) || IS_NAN(b) ? (b) : (a))
#define GREATER(a, b) ((b) > (a) || IS_NAN(b) ? (b) : (a))

static inline wide initial_of(ending end) {
#if IS_FLOAT
    return end.out_bytes == sizeof(float)
               ? (double)__builtin_bit_cast(float, (uint32_t)end.initial_bits)
               : __builtin_bit_cast(double, end.initial_bits);
#else
    return end.initial_bits;
#endif
}

static inline void store(uintptr_t out, ending end, wide result) {
    if (end.out_bytes == sizeof(wide)) {
        *(wide *)out = result;
    } else if (IS_FLOAT || end.out_bytes == sizeof(narrow)) {
        *(narrow *)out = (narrow)result;
    } else if (end.out_bytes == sizeof(uint16_t)) {
        *(uint16_t *)out = (uint16_t)result;
    } else {
        *(uint8_t *)out = (uint8_t)result;
    }
}

#define FINISH(type, combine, out, end, total)                                                     \
    store(                                                                                         \
        out, end,                                                                                  \
        (wide)((end).has_initial ? combine((type)initial_of(end), (type)(total)) : (type)(total)))

/* The first NaN wins, and else the first of the best, whichever is given first here. */
static inline located better(located a, located b, bool b_beats_a, bool a_beats_b) {
    bool b_wins = IS_NAN(b.value) || IS_NAN(a.value) ? !IS_NAN(a.value) : b_beats_a;
    bool a_wins = IS_NAN(b.value) || IS_NAN(a.value) ? !IS_NAN(b.value) : a_beats_b;
    return b_wins || (!a_wins && b.index < a.index) ? b : a;
}

static inline located first_best(located earlier, located later, bool is_as_good) {
    return is_as_good || IS_NAN(earlier.value) ? earlier : later;
}

static inline void store_located(uintptr_t index, uintptr_t value, located best) {
    *(size_t *)index = best.index;
    if (value != 0) {
        *(ELEMENT *)value = best.value;
    }
}

#if ELEMENT_BITS <= 32
#define FERRY_NAME narrow_sum
#define FERRY_TYPE narrow
#define FERRY_OPERATOR ADD
#define FINISHED_AS narrow
#include "reduce/instance.h"

#define FERRY_NAME narrow_product
#define FERRY_TYPE narrow
#define FERRY_OPERATOR MULTIPLY
#define FINISHED_AS narrow
#include "reduce/instance.h"
#endif

#define FERRY_NAME wide_sum
#define FERRY_TYPE wide
#define FERRY_OPERATOR ADD
#define FINISHED_AS wide
#include "reduce/instance.h"

#define FERRY_NAME wide_product
#define FERRY_TYPE wide
#define FERRY_OPERATOR MULTIPLY
#define FINISHED_AS wide
#include "reduce/instance.h"

#define FERRY_NAME least
#define FERRY_TYPE ELEMENT
#define FERRY_OPERATOR LESSER
#define FINISHED_AS ordered
#include "reduce/instance.h"

#define FERRY_NAME greatest
#define FERRY_TYPE ELEMENT
#define FERRY_OPERATOR GREATER
#define FINISHED_AS ordered
#include "reduce/instance.h"

#define FERRY_NAME first_least
#define FERRY_TYPE located
#define FERRY_OPERATOR(a, b) better(a, b, (b).value < (a).value, (a).value < (b).value)
#define FERRY_DETAIL_COMBINE_IN_ORDER(a, b) first_best(a, b, (a).value <= (b).value)
#include "reduce/instance.h"

#define FERRY_NAME first_greatest
#define FERRY_TYPE located
#define FERRY_OPERATOR(a, b) better(a, b, (b).value > (a).value, (a).value > (b).value)
#define FERRY_DETAIL_COMBINE_IN_ORDER(a, b) first_best(a, b, (a).value >= (b).value)
#include "reduce/instance.h"

typedef ferry_status instance(ferry_queue *queue, const ferry_detail_reduce_outputs *outputs,
                              ending end, const ELEMENT *in, size_t n);

static instance *instance_for(ferry_op op, size_t out_bytes) {
    if (op == FERRY_MIN || op == FERRY_MAX) {
        return op == FERRY_MIN ? least : greatest;
    }
#if ELEMENT_BITS <= 32
    if (out_bytes < sizeof(wide)) {
        return op == FERRY_SUM ? narrow_sum : narrow_product;
    }
#endif
    (void)out_bytes;
    return op == FERRY_SUM ? wide_sum : wide_product;
}

ferry_status FOR_ELEMENT(ferry_detail_reduce_)(ferry_queue *queue, void *out,
                                               ferry_detail_type out_type, const void *in, size_t n,
                                               ferry_op op, ferry_reduce_options options) {
    const char *call = "ferry_reduce";
    size_t out_bytes = ferry_type_size(out_type);
    ending end = {.out_bytes = (uint32_t)out_bytes,
                  .has_initial = options.initial.detail.type != ferry_detail_type_none};
    ferry_status status =
        ferry_check_accumulator(call, op, out_type, FOR_ELEMENT(ferry_detail_type_));
    if (status == FERRY_OK && end.has_initial) {
        status = ferry_scalar_bits(&end.initial_bits, call, "options.initial", options.initial,
                                   out_type);
    }
    if (status != FERRY_OK) {
        return ferry_refuse_call(queue);
    }
    if (!end.has_initial && (n == 0 || options.count != NULL)) {
        end.initial_bits = ferry_identity_bits(op, out_type);
    }
    const ferry_detail_reduce_outputs outputs = {.call = call,
                                                 .out = {{"out", out, out_bytes, out_bytes}},
                                                 .if_empty = {&end.initial_bits},
                                                 .count = options.count};
    return instance_for(op, out_bytes)(queue, &outputs, end, in, n);
}

ferry_status FOR_ELEMENT(ferry_detail_find_extreme_)(ferry_queue *queue, size_t *index, void *value,
                                                     const void *in, size_t n, ferry_op op) {
    const size_t no_index = 0;
    uint64_t no_value = ferry_identity_bits(op, FOR_ELEMENT(ferry_detail_type_));
    const ferry_detail_reduce_outputs outputs = {
        .call = op == FERRY_MIN ? "ferry_argmin" : "ferry_argmax",
        .out = {FERRY_DETAIL_ARRAY(index),
                {value != NULL ? "value" : NULL, value, sizeof(ELEMENT), sizeof(ELEMENT)}},
        .if_empty = {&no_index, &no_value}};
    return (op == FERRY_MIN ? first_least : first_greatest)(queue, &outputs, (ending){0}, in, n);
}

ferry_status FERRY_DETAIL_JOIN(FOR_ELEMENT(ferry_reduce_),
                               _ex)(ferry_queue *queue, ELEMENT *out, const ELEMENT *in, size_t n,
                                    ferry_op op, ferry_reduce_options options) {
    return ferry_reduce_ex(queue, out, in, n, op, options);
}

ferry_status FOR_ELEMENT(ferry_reduce_)(ferry_queue *queue, ELEMENT *out, const ELEMENT *in,
                                        size_t n, ferry_op op) {
    return ferry_reduce(queue, out, in, n, op);
}

ferry_status FOR_ELEMENT(ferry_argmin_)(ferry_queue *queue, size_t *index, ELEMENT *value,
                                        const ELEMENT *in, size_t n) {
    return ferry_argmin(queue, index, value, in, n);
}

ferry_status FOR_ELEMENT(ferry_argmax_)(ferry_queue *queue, size_t *index, ELEMENT *value,
                                        const ELEMENT *in, size_t n) {
    return ferry_argmax(queue, index, value, in, n);
}
