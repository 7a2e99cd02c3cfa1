/* The real functions, and the ways to call them, that Clang's <math.h> does not give a GPU. */
#include <assert.h> /* Clang's <math.h> for AMD GPUs needs its static_assert */

#include "closeness.h"
#include "support/test.h"

static const double values[] = {0,    -0.0,  1e-30, 0.7,      1,         -1, 2,
                                -2.5, -3.25, 40,    INFINITY, -INFINITY, NAN};

enum { VALUES = sizeof values / sizeof *values, PAIRS = VALUES * VALUES, RESULTS = 64 };

#define BOTH(name, ...)                                                                            \
    *out++ = (double)name(__VA_ARGS__(x, y)), *out++ = (double)name##f(__VA_ARGS__(xf, yf))
#define ONE(x, y) x
#define TWO(x, y) x, y
#define APART(x, y) x, (y) == 0 ? 1 : (y) /* C does not say which zero is the greater */
#define ADDRESSES(x, y) &(x), &(y)

/* Doubles and floats take turns. */
static inline void evaluate(double x, double y, double *out) {
    float xf = (float)x, yf = (float)y;
    BOTH(nextup, ONE), BOTH(nextdown, ONE), BOTH(significand, ONE), BOTH(llogb, ONE);
    BOTH(drem, TWO), BOTH(scalb, TWO), BOTH(totalorder, ADDRESSES), BOTH(totalordermag, ADDRESSES);
    BOTH(fmaxmag, APART), BOTH(fminmag, APART);
    BOTH(fmaximum, TWO), BOTH(fminimum, TWO), BOTH(fmaximum_num, TWO), BOTH(fminimum_num, TWO);
    BOTH(fmaximum_mag, TWO), BOTH(fminimum_mag_num, TWO);
    BOTH(__builtin_exp, ONE), BOTH(__builtin_log, ONE), BOTH(__builtin_sin, ONE);
    BOTH(__builtin_pow, TWO), BOTH(__builtin_tan, ONE), BOTH(__builtin_cbrt, ONE);
    BOTH(roundeven, ONE);

    int sign = 0, signf = 0;
    *out++ = lgamma_r(x, &sign), *out++ = lgammaf_r(xf, &signf);
    *out++ = isfinite(x) ? sign : 0, *out++ = isfinite(x) ? signf : 0;
    *out++ = nan(""), *out++ = nanf("");
#ifdef __AMDGCN__ /* which lacks the narrowing functions */
    *out++ = (float)(x + y), *out++ = (float)(x - y), *out++ = (float)(x * y),
    *out++ = (float)(x / y);
    *out++ = (float)fma(x, y, 1), *out++ = (float)sqrt(x);
#else
    *out++ = fadd(x, y), *out++ = fsub(x, y), *out++ = fmul(x, y), *out++ = fdiv(x, y);
    *out++ = ffma(x, y, 1), *out++ = fsqrt(x);
#endif

    double (*volatile function)(double) = y < 0 ? cos : atan;
    *out = function(x);
}

static inline void evaluate_each(ferry_item it, double *out, const double *given) {
    size_t i = ferry_global_id(it, 0);
    evaluate(given[i % VALUES], given[i / VALUES], out + (RESULTS * i));
}
FERRY_KERNEL(evaluate_each, double *, const double *);

DEVICE_TEST(real_functions_agree_with_the_hosts) {
    const size_t bytes = sizeof(double[PAIRS][RESULTS]);
    double *out = device_zeros(queue, bytes);
    expect_ok(evaluate_each_launch(queue, ferry_range_1d(PAIRS), out,
                                   upload(queue, values, sizeof values)));
    const double *got = download(queue, out, bytes);
    size_t wrong = 0;
    for (size_t i = 0; i < PAIRS; i++) {
        double x = values[i % VALUES], y = values[i / VALUES], wanted[RESULTS] = {0};
        evaluate(x, y, wanted);
        for (size_t k = 0; k < RESULTS; k++, got++) {
            if (!is_close(*got, wanted[k], k % 2) && wrong++ < 20) {
                print_error("result %zu of (%g, %g) is %.17g, not %.17g\n", k, x, y, *got,
                            wanted[k]);
            }
        }
    }
    assert_int_equal(wrong, 0);
}
