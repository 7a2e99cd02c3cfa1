#include "reference.h"

#include <math.h>
#include <mpfr.h>

rounded reference_sum(const double *x, const double *y, size_t n) {
    enum { every_bit = 4400, product_bits = 106 };
    MPFR_DECL_INIT(total, every_bit);
    MPFR_DECL_INIT(term, product_bits);
    /* -0 is the identity of addition, but the sum of nothing is +0. */
    mpfr_set_zero(total, n > 0 ? -1 : 1);
    int inexact = 0;
    for (size_t i = 0; i < n; i++) {
        inexact |= mpfr_set_d(term, x[i], MPFR_RNDN);
        inexact |= y != NULL ? mpfr_mul_d(term, term, y[i], MPFR_RNDN) : 0;
        inexact |= mpfr_add(total, total, term, MPFR_RNDN);
    }
    assert_int_equal(inexact, 0);
    if (mpfr_nan_p(total)) {
        return (rounded){__builtin_nan(""), __builtin_nanf("")};
    }
    return (rounded){mpfr_get_d(total, MPFR_RNDN), mpfr_get_flt(total, MPFR_RNDN)};
}

/* A number whose exponent field lies in [least, least + fields). */
static double random_number(bool is_double, uint64_t least, uint64_t fields) {
    uint64_t field = least + random_bits() % fields;
    uint64_t bits = random_bits();
    if (is_double) {
        return __builtin_bit_cast(double, (bits & 0x800FFFFFFFFFFFFF) | field << 52);
    }
    return __builtin_bit_cast(float, (uint32_t)((bits & 0x807FFFFF) | field << 23));
}

double *random_terms(spread how, bool is_double, bool is_factor, size_t n) {
    uint64_t bias = is_double ? 1023 : 127;
    const uint64_t fields[SPREADS] = {8, bias + bias / 2 - 12, 3, 2 * bias + 1};
    bool near_one = how == SPREAD_NARROW || (how == SPREAD_TINY && is_factor);
    double *terms = host_zeros((n + 1) * sizeof *terms);
    for (size_t i = 0; i < n; i++) {
        terms[i] = random_number(is_double, near_one ? bias - 4 : 0, fields[how]);
    }
    for (size_t i = 0; how == SPREAD_CANCELLING && i < n / 2; i++) {
        terms[n - 1 - i] = is_factor ? terms[i] : -terms[i];
        if (i % 64 == 5) {
            terms[i] = random_number(is_double, bias - 40, 40);
            terms[n - 1 - i] = random_number(is_double, bias - 40, 40);
        }
    }
    return terms;
}

float *narrowed(const double *values, size_t n) {
    float *floats = host_zeros((n + 1) * sizeof *floats);
    for (size_t i = 0; i < n; i++) {
        floats[i] = (float)values[i];
    }
    return floats;
}

void expect_rounded(rounded actual, rounded expected) {
    assert_int_equal(__builtin_bit_cast(uint64_t, actual.f64),
                     __builtin_bit_cast(uint64_t, expected.f64));
    assert_int_equal(__builtin_bit_cast(uint32_t, actual.f32),
                     __builtin_bit_cast(uint32_t, expected.f32));
}

/* A copy on the device, between NaNs that would spoil the sum if they were read. */
static void *between_nans(ferry_queue *queue, const void *from, size_t n, size_t offset,
                          size_t size) {
    if (from == NULL) {
        return NULL;
    }
    char *array = device_array(queue, (offset + n + 1) * size);
    expect_ok(ferry_fill(queue, array, &(uint64_t){UINT64_MAX}, offset + n + 1, size));
    expect_ok(ferry_copy(queue, array + offset * size, from, n * size));
    return array + offset * size;
}

void check_doubles(ferry_queue *queue, const double *x, const double *y, size_t n, size_t offset) {
    const double *xs = between_nans(queue, x, n, offset, sizeof *x);
    const double *ys = between_nans(queue, y, n, offset / 2, sizeof *y);
    double *direct = host_zeros(sizeof *direct);
    ferry_exact *sum = host_zeros(sizeof *sum);
    *direct = 7;
    expect_ok(y != NULL ? ferry_dot_exact_f64(queue, direct, xs, ys, n)
                        : ferry_sum_exact_f64(queue, direct, xs, n));
    expect_ok(y != NULL ? ferry_exact_accumulate_dot(queue, sum, xs, ys, n)
                        : ferry_exact_accumulate(queue, sum, xs, n));
    expect_ok(ferry_queue_wait(queue));
    rounded expected = reference_sum(x, y, n);
    rounded actual;
    expect_ok(ferry_exact_round_f64(&actual.f64, sum));
    expect_ok(ferry_exact_round_f32(&actual.f32, sum));
    expect_rounded(actual, expected);
    expect_rounded((rounded){*direct, actual.f32}, expected);
}

void check_floats(ferry_queue *queue, const double *x, const double *y, size_t n, size_t offset) {
    const float *xs = between_nans(queue, narrowed(x, n), n, offset, sizeof *xs);
    const float *ys =
        between_nans(queue, y != NULL ? narrowed(y, n) : NULL, n, offset / 2, sizeof *ys);
    rounded *actual = host_zeros(sizeof *actual);
    *actual = (rounded){7, 7};
    expect_ok(y != NULL ? ferry_dot_exact_f32(queue, &actual->f32, xs, ys, n)
                        : ferry_sum_exact_f32(queue, &actual->f32, xs, n));
    expect_ok(y != NULL ? ferry_dot_exact(queue, &actual->f64, xs, ys, n)
                        : ferry_sum_exact(queue, &actual->f64, xs, n));
    expect_ok(ferry_queue_wait(queue));
    expect_rounded(*actual, reference_sum(x, y, n));
}
