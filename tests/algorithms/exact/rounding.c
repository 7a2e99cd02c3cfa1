/* Exact sums and dot products against MPFR. */
#include "reference.h"

#include <float.h>
#include <math.h>

static void check_random(ferry_queue *queue, spread how, size_t n, size_t offset) {
    test_case("spread %d, n %zu", how, n);
    const double *doubles = random_terms(how, true, false, n);
    check_doubles(queue, doubles, NULL, n, offset);
    check_doubles(queue, doubles, random_terms(how, true, true, n), n, offset);
    const double *floats = random_terms(how, false, false, n);
    check_floats(queue, floats, NULL, n, offset);
    check_floats(queue, floats, random_terms(how, false, true, n), n, offset);
}

DEVICE_TEST(random_terms_are_rounded_correctly) {
    for (size_t i = 0; i < TEST_LENGTHS - 2; i++) {
        for (spread how = 0; how < SPREADS; how++) {
            check_random(queue, how, test_length(device, i), (i + how) % 4);
        }
    }
    check_random(queue, SPREAD_WIDE, 100003, 1);
}

DEVICE_TEST(cancelling_terms_leave_their_exact_rest_across_launches) {
    lower_group_limit(device, 3);
    check_random(queue, SPREAD_CANCELLING, ferry_detail_min_size(long_length(device), 300007), 0);
}

typedef struct few {
    size_t n;
    double x[4], y[4];
} few;

#define INF ((double)INFINITY)
#define QUIET ((double)NAN)

static const few sums_of_doubles[] = {
    {.n = 1, .x = {-0.0}},
    {.n = 2, .x = {-0.0, 0.0}},
    {.n = 2, .x = {-1, 1}},
    {.n = 2, .x = {INF, -DBL_MAX}},
    {.n = 2, .x = {-INF, -INF}},
    {.n = 2, .x = {INF, -INF}},
    {.n = 2, .x = {INF, -QUIET}},
    {.n = 3, .x = {DBL_MAX, DBL_MAX, -DBL_MAX}},
    {.n = 2, .x = {-DBL_MAX, -0x1p970}},              /* a tie that overflows */
    {.n = 3, .x = {DBL_MAX, 0x1p970, -DBL_TRUE_MIN}}, /* just short of it */
    {.n = 2, .x = {1, 0x1p-53}},                      /* a tie, down to even */
    {.n = 2, .x = {1 + DBL_EPSILON, 0x1p-53}},        /* a tie, up to even */
    {.n = 3, .x = {-1, -0x1p-53, -DBL_TRUE_MIN}},     /* decided by the last bit of all */
    {.n = 3, .x = {1, 0x1p-24, 0x1p-80}},             /* rounding twice would miss the float */
    {.n = 2, .x = {DBL_MIN, -DBL_TRUE_MIN}},
    {.n = 3, .x = {1e300, DBL_TRUE_MIN, -1e300}},
};

static const few products_of_doubles[] = {
    {2, {-0.0, 3}, {5, -0.0}},
    {2, {-0.0, -3}, {5, -0.0}},
    {1, {INF}, {0}},
    {1, {-0.0}, {INF}},
    {1, {1}, {QUIET}},
    {2, {-INF, DBL_MAX}, {DBL_TRUE_MIN, DBL_MAX}},
    {2, {INF, INF}, {-INF, 2}},
    {3, {DBL_MAX, 3, DBL_MAX}, {DBL_MAX, 5, -DBL_MAX}},
    {1, {DBL_MAX}, {-DBL_MAX}},
    {1, {DBL_TRUE_MIN}, {-DBL_TRUE_MIN}},
    {1, {DBL_TRUE_MIN}, {0.5}},
    {2, {DBL_TRUE_MIN, DBL_TRUE_MIN}, {0.5, DBL_TRUE_MIN}},
    {2, {1 + DBL_EPSILON, -1}, {1 - DBL_EPSILON, 1}},
};

static const few sums_of_floats[] = {
    {.n = 1, .x = {-0.0}},
    {.n = 2, .x = {0.0, -0.0}},
    {.n = 2, .x = {-INF, 1}},
    {.n = 2, .x = {1, QUIET}},
    {.n = 2, .x = {FLT_MAX, 0x1p103}},
    {.n = 3, .x = {FLT_MAX, 0x1p103, -FLT_TRUE_MIN}},
    {.n = 3, .x = {1, 0x1p-24, FLT_TRUE_MIN}},
};

static const few products_of_floats[] = {
    {1, {0}, {-INF}},
    {1, {-INF}, {-FLT_TRUE_MIN}},
    {1, {FLT_MAX}, {FLT_MAX}},
    {1, {-FLT_TRUE_MIN}, {FLT_TRUE_MIN}},
    {2, {FLT_TRUE_MIN, FLT_TRUE_MIN}, {0.5, FLT_TRUE_MIN}},
};

typedef void checker(ferry_queue *, const double *, const double *, size_t, size_t);

/* Each case as written, and scattered among terms of -0, which change no sum. */
static void check_few(ferry_queue *queue, checker *check, const few *cases, size_t count,
                      bool is_product) {
    enum { SPACING = 5003, MANY = 4 * SPACING };
    for (size_t c = 0; c < count; c++) {
        test_case("case %zu of %zu", c, count);
        check(queue, cases[c].x, is_product ? cases[c].y : NULL, cases[c].n, 0);
        double *x = host_zeros(MANY * sizeof *x);
        double *y = host_zeros(MANY * sizeof *y);
        for (size_t i = 0; i < MANY; i++) {
            bool is_given = i % SPACING == 9 && i / SPACING < cases[c].n;
            x[i] = is_given ? cases[c].x[i / SPACING] : -0.0;
            y[i] = is_given ? cases[c].y[i / SPACING] : 1;
        }
        check(queue, x, is_product ? y : NULL, MANY, 0);
    }
}

DEVICE_TEST(zeros_infinities_ties_and_extremes_follow_ieee_754) {
    check_few(queue, check_doubles, sums_of_doubles, COUNT_OF(sums_of_doubles), false);
    check_few(queue, check_doubles, products_of_doubles, COUNT_OF(products_of_doubles), true);
    check_few(queue, check_floats, sums_of_floats, COUNT_OF(sums_of_floats), false);
    check_few(queue, check_floats, products_of_floats, COUNT_OF(products_of_floats), true);
}

/* A full significand at every shift within 16 bits, so often that cells and bins must be drained.
 * The count is a power of two, which makes the sum a double. */
DEVICE_TEST(equal_terms_overflow_no_cell) {
    size_t n = (size_t)1 << (properties_of(device).kind == FERRY_DEVICE_GPU ? 27 : 19);
    double *in = device_array(queue, n * sizeof *in);
    double *out = host_zeros(sizeof *out);
    for (int shift = 0; shift < 16; shift++) {
        test_case("shift %d", shift);
        double term = ldexp(2 - DBL_EPSILON, shift);
        expect_ok(ferry_fill(queue, in, &term, n, sizeof term));
        expect_ok(ferry_sum_exact(queue, out, in, n));
        expect_elements(queue, out, double, (double)n *term);
    }
    expect_ok(ferry_fill(queue, in, &(double){-DBL_MAX}, n, sizeof *in));
    expect_ok(ferry_dot_exact(queue, out, in, in, n));
    expect_elements(queue, out, double, INF);
}
