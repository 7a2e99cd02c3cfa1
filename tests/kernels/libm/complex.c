/* <complex.h> in kernels, against the host's. */
#include "closeness.h"
#include "support/test.h"

#include <complex.h>

/* The GPU's functions are tested on the host too, under their own names. */
#ifndef __NVPTX__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmissing-prototypes"
#include "../../../offload/link/support/complex.c" /* NOLINT(bugprone-suspicious-include) */
#pragma clang diagnostic pop
#endif

#define FUNCTIONS(apply)                                                                           \
    apply(cabs) apply(carg) apply(conj) apply(cproj) apply(cexp) apply(clog) apply(clog10)         \
        apply(csqrt) apply(ccosh) apply(csinh) apply(ctanh) apply(ccos) apply(csin) apply(ctan)    \
            apply(cacos) apply(casin) apply(catan) apply(cacosh) apply(casinh) apply(catanh)
#define NAME_OF(name) #name,
static const char *const names[] = {FUNCTIONS(NAME_OF)};

/* With both signs. They lie on the branch cuts, by the unit circle, and at the ends of each range.
 */
static const double sizes[] = {
    0, 5e-324, 1e-310, 1e-160, 1e-40, 1e-9, 0.3,  0.6, 0.8,  1,     1 - 1e-15, 1 + 1e-15, 1.5, 3,
    4, 21,     30,     89,     400,   710,  1400, 1e9, 3e38, 1e160, 1.7e308,   INFINITY,  NAN};

enum {
    RESULTS = 2 * (sizeof names / sizeof *names),
    PARTS = 2 * (sizeof sizes / sizeof *sizes),
    POINTS = PARTS * PARTS
};

static double complex *points(void) {
    double complex *z = host_zeros(POINTS * sizeof *z);
    for (size_t i = 0; i < POINTS; i++) {
        size_t x = i % PARTS, y = i / PARTS;
        z[i] = __builtin_complex(x % 2 ? -sizes[x / 2] : sizes[x / 2],
                                 y % 2 ? -sizes[y / 2] : sizes[y / 2]);
    }
    return z;
}

#define EVALUATE(name) *out++ = name(z), *out++ = name##f((float complex)z);
static inline void evaluate(double complex z, double complex *out) {
    FUNCTIONS(EVALUATE)
}

static inline void evaluate_each(ferry_item it, double complex *out, const double complex *z) {
    evaluate(z[ferry_global_id(it, 0)], out + (RESULTS * ferry_global_id(it, 0)));
}
FERRY_KERNEL(evaluate_each, double complex *, const double complex *);

/* C leaves some signs open where the argument has a NaN, or makes one out of an infinity. */
static bool is_right(double complex got, double complex wanted, double complex z, bool is_float) {
    z = is_float ? (float complex)z : z;
    bool has_nan = isnan(creal(z)) || isnan(cimag(z)) || isnan(creal(wanted)) ||
                   isnan(cimag(wanted)) || (isinf(creal(z)) && isinf(cimag(z)) && wanted == 0);
    return has_nan ? is_close(fabs(creal(got)), fabs(creal(wanted)), is_float) &&
                         is_close(fabs(cimag(got)), fabs(cimag(wanted)), is_float)
                   : is_close(creal(got), creal(wanted), is_float) &&
                         is_close(cimag(got), cimag(wanted), is_float);
}

static void expect_the_hosts(const double complex *got, const double complex *z) {
    size_t wrong = 0;
    for (size_t i = 0; i < POINTS; i++) {
        double complex wanted[RESULTS];
        evaluate(z[i], wanted);
        for (size_t k = 0; k < RESULTS; k++, got++) {
            if (!is_right(*got, wanted[k], z[i], k % 2) && wrong++ < 20) {
                print_error("%s%s(%g, %g) is (%.17g, %.17g), not (%.17g, %.17g)\n", names[k / 2],
                            k % 2 ? "f" : "", creal(z[i]), cimag(z[i]), creal(*got), cimag(*got),
                            creal(wanted[k]), cimag(wanted[k]));
            }
        }
    }
    assert_int_equal(wrong, 0);
}

DEVICE_TEST(complex_functions_agree_with_the_hosts) {
    const double complex *z = points();
    const size_t bytes = sizeof(double complex[POINTS][RESULTS]);
    double complex *out = device_zeros(queue, bytes);
    expect_ok(evaluate_each_launch(queue, ferry_range_1d(POINTS), out,
                                   upload(queue, z, POINTS * sizeof *z)));
    expect_the_hosts(download(queue, out, bytes), z);
}

#ifndef __NVPTX__
#define EVALUATE_OWN(name)                                                                         \
    *out++ = ferry_gpu_##name(z[i]), *out++ = ferry_gpu_##name##f((float complex)z[i]);
TEST(so_do_the_gpus_when_the_host_runs_them) {
    const double complex *z = points();
    double complex *got = host_zeros(sizeof(double complex[POINTS][RESULTS])), *out = got;
    for (size_t i = 0; i < POINTS; i++) {
        FUNCTIONS(EVALUATE_OWN)
    }
    expect_the_hosts(got, z);
}
#endif

enum { COMBINATIONS = 6 };

static inline void combine(ferry_item it, double complex *out, double complex a, double complex b) {
    (void)it;
    float complex x = (float complex)a, y = (float complex)b;
    out[0] = a * b;
    out[1] = x * y;
    out[2] = (a * 1e300) / (b * 1e300);
    out[3] = (x * 1e30f) / (y * 1e30f);
    out[4] = cpow(a, b);
    out[5] = cpowf(x, y);
}
FERRY_KERNEL(combine, double complex *, double complex, double complex);

DEVICE_TEST(products_quotients_and_powers) {
    const double complex a = __builtin_complex(3.0, 4.0), b = __builtin_complex(1.0, -2.0);
    const double complex wanted[] = {__builtin_complex(11.0, -2.0), __builtin_complex(-1.0, 2.0),
                                     cpow(a, b)};
    double complex *out = device_zeros(queue, COMBINATIONS * sizeof *out);
    expect_ok(combine_launch(queue, ferry_range_1d(1), out, a, b));
    const double complex *got = download(queue, out, COMBINATIONS * sizeof *out);
    for (size_t k = 0; k < COMBINATIONS; k++) {
        test_case("result %zu", k);
        assert_true(is_right(got[k], wanted[k / 2], a, k % 2));
    }
}
