/* Norms of vectors of REAL. A complex vector has the norm of its parts. */
#include "algo/nesting.h"
#include "linear/host.h"

#include <ferry/detail/algo/common/support.h>
#include <ferry/vector.h>

#if REAL_BITS == 32
/* A double holds any sum of the squares of floats. */
typedef double squares;

FERRY_DETAIL_INLINE squares square_of(float x) {
    return (double)x * x;
}

FERRY_DETAIL_INLINE squares plus(squares a, squares b) {
    return a + b;
}

FERRY_DETAIL_INLINE double root_of(squares total) {
    return __builtin_sqrt(total);
}
#else
/* Blue's method: very small and very large numbers are scaled, and have sums of their own. */
typedef struct squares {
    double small, medium, large;
} squares;

#define UP 0x1p537
#define DOWN 0x1p-538

FERRY_DETAIL_INLINE squares square_of(double x) {
    bool is_small = __builtin_fabs(x) < 0x1p-511, is_large = __builtin_fabs(x) > 0x1p486;
    double otherwise = is_large ? DOWN : 1;
    double scaled = x * (is_small ? UP : otherwise), square = scaled * scaled;
    return (squares){is_small ? square : 0, is_small || is_large ? 0 : square,
                     is_large ? square : 0};
}

FERRY_DETAIL_INLINE squares plus(squares a, squares b) {
    return (squares){a.small + b.small, a.medium + b.medium, a.large + b.large};
}

FERRY_DETAIL_INLINE double root_of(squares total) {
    if (total.large != 0) {
        return __builtin_sqrt(total.large + total.medium * DOWN * DOWN) / DOWN;
    }
    return total.medium != 0 ? __builtin_sqrt(total.medium + total.small / UP / UP)
                             : __builtin_sqrt(total.small) / UP;
}
#endif

FERRY_DETAIL_INLINE void put_norm(uintptr_t out, bool is_double, double norm) {
    if (is_double) {
        *(double *)out = norm;
    } else {
        *(float *)out = (float)norm;
    }
}

#define FERRY_NAME norm
#define FERRY_TYPE squares
#define FERRY_INPUT_TYPE REAL
#define FERRY_MAP square_of
#define FERRY_OPERATOR plus
#define FERRY_COMMUTATIVE 1
#define FERRY_DETAIL_FINISH_TYPE bool
#define FERRY_DETAIL_FINISH(out, unused, is_double, total) put_norm(out, is_double, root_of(total))
#define FERRY_DETAIL_FINISH_EMPTY(out, is_double) put_norm(out, is_double, 0)
#include <ferry/algo/reduce.h>

static ferry_status enqueue(ferry_queue *queue, void *out, ferry_detail_number out_type,
                            ferry_detail_array x, size_t n) {
    static const double zero = 0;
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_norm", queue);
    if (out_type >= ferry_detail_number_cf32) {
        ferry_detail_builder_fail(&builder, FERRY_ERR_ARGUMENT,
                                  "out is complex, but a norm is real; use a float or a double");
    }
    const ferry_detail_reduce_outputs outputs = {
        .out = {ferry_number_array("out", out, out_type), {.alignment = 1}}, .if_empty = {&zero}};
    ferry_check_reduced(&builder, outputs.out[0], x, n);
    FERRY_NEST(&builder, (ferry_arena){0},
               norm(queue, &outputs, out_type == ferry_detail_number_f64, x.pointer,
                    n * (x.elem_size / sizeof(REAL))));
    return ferry_detail_builder_submit(&builder);
}

#define DEFINE_NORM(suffix, type)                                                                  \
    ferry_status ferry_detail_norm_##suffix(                                                       \
        ferry_queue *queue, void *out, ferry_detail_number out_type, const void *x, size_t n) {    \
        return enqueue(queue, out, out_type,                                                       \
                       ferry_number_array("x", x, ferry_detail_number_##suffix), n);               \
    }                                                                                              \
    ferry_status ferry_norm_##suffix(ferry_queue *queue, REAL *out, const type *x, size_t n) {     \
        return ferry_norm(queue, out, x, n);                                                       \
    }

#if REAL_BITS == 32
DEFINE_NORM(f32, float)
DEFINE_NORM(cf32, float _Complex)
#else
DEFINE_NORM(f64, double)
DEFINE_NORM(cf64, double _Complex)
#endif
