/* The C library's mathematics, inside kernels. */
#include "shapes.h"

#include <float.h>
#include <math.h>

enum { DOUBLES = 12, FUNCTIONS = 18, ITEMS = 100 };

static inline void evaluate(double x, double *out) {
    out[0] = sqrt(x);
    out[1] = exp(x);
    out[2] = log(x);
    out[3] = sin(x);
    out[4] = cos(x);
    out[5] = pow(x, 2.5);
    out[6] = atan2(x, 3);
    out[7] = erf(x);
    out[8] = tanh(x);
    out[9] = fmod(x, 0.7);
    out[10] = floor(x);
    out[11] = fma(x, x, 1);
    out[12] = sqrtf((float)x);
    out[13] = expf((float)x);
    out[14] = logf((float)x);
    out[15] = sinf((float)x);
    out[16] = powf((float)x, 2.5f);
    out[17] = hypotf((float)x, 3);
}

static inline double argument_of(size_t i) {
    return (double)(i + 1) / 8;
}

static inline void alone(ferry_item it, double *out) {
    evaluate(argument_of(ferry_global_id(it, 0)), out + FUNCTIONS * ferry_global_id(it, 0));
}
FERRY_KERNEL(alone, double *);

static inline void together(ferry_item it, double *out) {
    ferry_barrier(it);
    alone(it, out);
}
FERRY_GROUP_KERNEL(together, double *);

static void expect_close_to_the_hosts(ferry_queue *queue, __typeof__(alone_launch) *launch) {
    const size_t bytes = sizeof(double[ITEMS][FUNCTIONS]);
    double *out = device_zeros(queue, bytes);
    expect_ok(launch(queue, ferry_range_1d(ITEMS), out));
    const double *got = download(queue, out, bytes);
    for (size_t i = 0; i < ITEMS; i++) {
        double expected[FUNCTIONS];
        evaluate(argument_of(i), expected);
        for (size_t k = 0; k < FUNCTIONS; k++) {
            test_case("function %zu at %g", k, argument_of(i));
            double tolerance = 8 * (k < DOUBLES ? DBL_EPSILON : FLT_EPSILON) * fabs(expected[k]);
            assert_true(fabs(got[FUNCTIONS * i + k] - expected[k]) <= tolerance);
        }
    }
}

DEVICE_TEST(libm_works_in_both_kinds_of_kernel) {
    expect_close_to_the_hosts(queue, alone_launch);
    expect_close_to_the_hosts(queue, together_launch);
}
