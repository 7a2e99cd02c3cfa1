/* Dot products, in the vectors' own precision or in double precision. */
#include "algo/nesting.h"
#include "linear/number.h"

#include <ferry/vector.h>

typedef struct operands {
    const number *x, *y;
    bool conjugates;
} operands;

#if IS_COMPLEX
typedef wide_complex wide_number;
static const ferry_detail_number wide_type = ferry_detail_number_cf64;

FERRY_DETAIL_INLINE number first_factor(size_t i, operands of) {
    number x = of.x[i];
    return (number){x.real, of.conjugates ? -x.imaginary : x.imaginary};
}

FERRY_DETAIL_INLINE wide_number wide_term(size_t i, operands of) {
    number narrow = first_factor(i, of), y = of.y[i];
    const wide_number x = {narrow.real, narrow.imaginary};
    return (wide_number){x.real * y.real - x.imaginary * y.imaginary,
                         x.real * y.imaginary + x.imaginary * y.real};
}

FERRY_DETAIL_INLINE wide_number wide_plus(wide_number a, wide_number b) {
    return (wide_number){a.real + b.real, a.imaginary + b.imaginary};
}
#else
typedef double wide_number;
static const ferry_detail_number wide_type = ferry_detail_number_f64;

FERRY_DETAIL_INLINE number first_factor(size_t i, operands of) {
    return of.x[i];
}

FERRY_DETAIL_INLINE wide_number wide_term(size_t i, operands of) {
    return (double)of.x[i] * of.y[i];
}

FERRY_DETAIL_INLINE wide_number wide_plus(wide_number a, wide_number b) {
    return a + b;
}
#endif

FERRY_DETAIL_INLINE number term(size_t i, operands of) {
    number y = of.y[i];
    return times(first_factor(i, of), y);
}

#define FERRY_NAME wide_sum
#define FERRY_TYPE wide_number
#define FERRY_OPERATOR wide_plus
#define FERRY_IDENTITY {0}
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT operands
#define FERRY_INDEX_FUNCTION wide_term
#include <ferry/algo/reduce.h>

#if REAL_BITS == 32
#define FERRY_NAME sum
#define FERRY_TYPE number
#define FERRY_OPERATOR plus
#define FERRY_IDENTITY {0}
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT operands
#define FERRY_INDEX_FUNCTION term
#include <ferry/algo/reduce.h>
#else
#define sum wide_sum
#endif

ferry_status NAMED(ferry_detail_dot_)(ferry_queue *queue, void *out, ferry_detail_number out_type,
                                      const void *x, const void *y, size_t n, bool conjugates) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, conjugates ? "ferry_dot" : "ferry_dot_unconjugated",
                               queue);
    if (out_type != own_type && out_type != wide_type) {
        ferry_detail_builder_fail(&builder, FERRY_ERR_ARGUMENT,
                                  "out cannot hold the sum; give it the type of the vectors, or "
                                  "that in double precision");
    }
    const ferry_detail_array result = ferry_number_array("out", out, out_type);
    ferry_check_reduced(&builder, result, ferry_number_array("x", x, own_type), n);
    ferry_check_reduced(&builder, result, ferry_number_array("y", y, own_type), n);
    const operands of = {x, y, conjugates};
    FERRY_NEST(&builder, (ferry_arena){0},
               // NOLINTNEXTLINE(bugprone-branch-clone): the two differ for floats
               (out_type == wide_type ? wide_sum(queue, out, of, n) : sum(queue, out, of, n)));
    return ferry_detail_builder_submit(&builder);
}

ferry_status NAMED(ferry_dot_)(ferry_queue *queue, public_number *out, const public_number *x,
                               const public_number *y, size_t n) {
    return ferry_dot(queue, out, x, y, n);
}
