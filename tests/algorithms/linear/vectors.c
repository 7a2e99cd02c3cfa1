/* Dot products, norms and linear combinations. Small integers make every sum exact. */
#include "support/test.h"

#include <complex.h>
#include <float.h>
#include <math.h>

static double small_number(void) {
    return (double)(random_bits() % 5) - 2;
}

/* The vectors lie at each alignment, with an element on each side that must not change. */
#define DEFINE_CHECK(name, type, wide, unit)                                                       \
    static void name(ferry_queue *queue, size_t n, size_t shift) {                                 \
        size_t bytes = (shift + n + 1) * sizeof(type);                                             \
        __typeof__(type) *x = host_zeros(bytes), *y = host_zeros(bytes);                           \
        wide dot = 0, plain = 0;                                                                   \
        double squares = 0;                                                                        \
        for (size_t i = shift; i < shift + n; i++) {                                               \
            x[i] = (type)(small_number() + (unit) * small_number());                               \
            y[i] = (type)(small_number() + (unit) * small_number());                               \
            dot += (wide)(conj(x[i]) * y[i]);                                                      \
            plain += x[i] * y[i];                                                                  \
            squares += creal(conj(x[i]) * x[i]);                                                   \
        }                                                                                          \
        x[shift + n] = y[shift + n] = 7;                                                           \
        __typeof__(type) *on_x = upload(queue, x, bytes), *on_y = upload(queue, y, bytes);         \
        type own = 9;                                                                              \
        wide wider = 9;                                                                            \
        double norm = 9;                                                                           \
        expect_ok(ferry_dot(queue, &own, on_x + shift, on_y + shift, n));                          \
        expect_ok(ferry_dot_unconjugated(queue, &wider, on_x + shift, on_y + shift, n));           \
        expect_ok(ferry_norm(queue, &norm, on_x + shift, n));                                      \
        expect_ok(ferry_axpy(queue, on_y + shift, 2 + (unit), on_x + shift, n));                   \
        expect_ok(ferry_axpby(queue, on_y + shift, -3, on_x + shift, 0.5 + (unit), n));            \
        expect_ok(ferry_scale(queue, on_y + shift, 4 - (unit), n));                                \
        const __typeof__(type) *result = download(queue, on_y, bytes);                             \
        assert_true(own == dot && wider == plain && norm == sqrt(squares));                        \
        for (size_t i = 0; i <= shift + n; i++) {                                                  \
            wide added = y[i] + (2 + (unit)) * x[i];                                               \
            wide expected = (4 - (unit)) * (-3 * x[i] + (0.5 + (unit)) * added);                   \
            assert_true(result[i] == (i >= shift && i < shift + n ? expected : y[i]));             \
        }                                                                                          \
    }
DEFINE_CHECK(check_floats, float, double, 0)
DEFINE_CHECK(check_doubles, double, double, 0)
DEFINE_CHECK(check_complex_floats, float complex, double complex, I)
DEFINE_CHECK(check_complex_doubles, double complex, double complex, I)

DEVICE_TEST(vectors_are_right_at_every_length_and_alignment) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i), shift = n < 10000 ? i % 3 : i % 2 ^ 1;
        test_case("n %zu, shift %zu", n, shift);
        check_floats(queue, n, shift);
        check_complex_doubles(queue, n, shift);
        check_doubles(queue, n / 2, 1 - shift % 2);
        check_complex_floats(queue, n / 2, 1 - shift % 2);
    }
}

static double norm_of(ferry_queue *queue, double a, double b) {
    double norm = -1;
    const double *x = upload(queue, (double[]){a, 0, b}, 3 * sizeof *x);
    expect_ok(ferry_norm(queue, &norm, x, 3));
    expect_ok(ferry_queue_wait(queue));
    return norm;
}

DEVICE_TEST(a_norm_neither_overflows_nor_underflows) {
    for (int exponent = -1074; exponent <= 1020; exponent += exponent % 485 == 0 ? 1 : 47) {
        test_case("exponent %d", exponent);
        assert_true(norm_of(queue, ldexp(3, exponent), ldexp(-4, exponent)) == ldexp(5, exponent));
    }
    /* One part on each side of a threshold. */
    assert_true(norm_of(queue, 0x3p484, 0x4.0p484 + 0x1p450) > 0x5p484);
    assert_true(norm_of(queue, 0x5p483, 0xcp483) == 0xdp483);
    assert_true(norm_of(queue, 0x5p-514, 0xcp-514) == 0xdp-514);
    assert_true(norm_of(queue, DBL_MAX, DBL_TRUE_MIN) == DBL_MAX);
    assert_true(norm_of(queue, -INFINITY, 1) == INFINITY);
    assert_true(isnan(norm_of(queue, NAN, 1e300)) && isnan(norm_of(queue, 1e-300, NAN)));
    float norms[2];
    const float *x = upload(queue, (float[]){0x3p125f, 0x4p125f, 0x3p-149f, 0x4p-149f}, 16);
    expect_ok(ferry_norm_f32(queue, &norms[0], x, 2));
    expect_ok(ferry_norm(queue, &norms[1], (const float complex *)x + 1, 1));
    expect_elements(queue, norms, float, 0x5p125f, 0x5p-149f);
}

DEVICE_TEST(a_coefficient_on_the_device_is_read_in_each_replay) {
    double *sums = device_zeros(queue, 2 * sizeof *sums);
    float *x = upload(queue, (float[]){1, 2}, 2 * sizeof *x);
    float *y = upload(queue, (float[]){3, 1}, 2 * sizeof *y);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_dot(queue, &sums[0], x, y, 2));
    expect_ok(ferry_dot(queue, &sums[1], x, x, 2));
    expect_ok(ferry_axpy(queue, y, ferry_times(-2, ferry_quotient(&sums[0], &sums[1])), x, 2));
    ferry_graph *reflect = expect_made(ferry_graph_end(queue));
    expect_ok(ferry_graph_replay(queue, reflect));
    expect_elements(queue, y, float, 1, -3);
    expect_ok(ferry_graph_replay(queue, reflect));
    expect_elements(queue, y, float, 3, 1);
    ferry_graph_destroy(reflect);
    expect_ok(ferry_scale(queue, y, &sums[1], 2));
    expect_elements(queue, y, float, 15, 5);
}

DEVICE_TEST(complex_quotients_do_not_overflow) {
    const double complex parts[] = {-5e300 + 10e300 * I, 1e300 + 2e300 * I, 4e300 + 2e300 * I};
    const double complex *scalars = upload(queue, parts, sizeof parts);
    float complex *x = upload(queue, (float complex[]){1, 2}, 2 * sizeof *x);
    expect_ok(ferry_scale(queue, x, ferry_quotient(&scalars[0], &scalars[1]), 1));
    expect_ok(
        ferry_scale(queue, x + 1, ferry_times(I, ferry_quotient(&scalars[0], &scalars[2])), 1));
    const float complex *result = download(queue, x, 2 * sizeof *x);
    assert_true(result[0] == 3 + 4 * I && result[1] == -5);
}

DEVICE_TEST(a_coefficient_may_lie_beyond_the_range_of_floats) {
    const double *scalars = upload(queue, (double[]){1, 0x1p-140, 0, NAN}, 4 * sizeof *scalars);
    float *x = upload(queue, (float[]){0x1p-140f, 0, 0x1p100f, 1}, 4 * sizeof *x);
    expect_ok(ferry_scale(queue, x, ferry_quotient(&scalars[0], &scalars[1]), 2));
    expect_ok(ferry_scale(queue, x + 2, 0x1p-170, 1));
    expect_ok(ferry_scale(queue, x + 3, ferry_quotient(&scalars[2], &scalars[3]), 1));
    expect_elements(queue, x, float, 1, 0, 0x1p-70f);
    assert_true(isnan(*(const float *)download(queue, x + 3, sizeof *x)));
    float complex *z = upload(queue, &(float complex){1 - I}, sizeof *z);
    expect_ok(ferry_scale(queue, z, INFINITY, 1));
    expect_elements(queue, z, float, INFINITY, -INFINITY);
}

DEVICE_TEST(a_zero_coefficient_leaves_out_what_y_held) {
    const double *zero = device_zeros(queue, sizeof *zero);
    const double *x = upload(queue, (double[]){1, 2}, 2 * sizeof *x);
    double *y = upload(queue, (double[]){NAN, INFINITY}, 2 * sizeof *y);
    expect_ok(ferry_axpby(queue, y, 3, x, 0, 1));
    expect_ok(ferry_axpby(queue, y + 1, 3, x + 1, ferry_quotient(zero, zero), 1));
    expect_elements(queue, y, double, 3, 6);
    expect_ok(ferry_axpy_f64(queue, y, FERRY_COEFFICIENT(2), y, 2));
    expect_elements(queue, y, double, 9, 18);
}

DEVICE_TEST(bad_arguments_to_vectors_are_refused) {
    double *x = device_zeros(queue, 4 * sizeof *x), *y = device_zeros(queue, 4 * sizeof *y);
    const double *missing = NULL;
    float narrow = 0;
    double complex both = 0;
    expect_error(ferry_dot(NULL, x, x, y, 4), FERRY_ERR_ARGUMENT, "ferry_dot", "queue");
    expect_error(ferry_dot(queue, x, x, y + 1, 4), FERRY_ERR_BOUNDS, "ferry_dot", "y");
    expect_error(ferry_dot(queue, &narrow, x, y, 4), FERRY_ERR_ARGUMENT, "ferry_dot", "out");
    expect_error(ferry_dot(queue, (double *)NULL, x, y, 4), FERRY_ERR_ARGUMENT, "ferry_dot", "out");
    expect_error(ferry_norm(queue, &both, x, 4), FERRY_ERR_ARGUMENT, "ferry_norm", "complex");
    expect_error(ferry_norm(queue, x + 1, x, 4), FERRY_ERR_OVERLAP, "ferry_norm");
    expect_error(ferry_axpy(queue, y, 1, x, SIZE_MAX), FERRY_ERR_ARGUMENT, "negative");
    expect_error(ferry_axpy(queue, y + 1, 1, y, 3), FERRY_ERR_OVERLAP, "ferry_axpy");
    expect_error(ferry_axpy(queue, y, I, x, 4), FERRY_ERR_ARGUMENT, "a is complex");
    expect_error(ferry_axpy(queue, y, ferry_quotient(x, missing), x, 4), FERRY_ERR_ARGUMENT,
                 "NULL");
    expect_error(ferry_axpy(queue, y, (ferry_coefficient){0}, x, 4), FERRY_ERR_ARGUMENT, "not set");
    expect_error(ferry_scale(queue, y, &y[2], 4), FERRY_ERR_OVERLAP, "ferry_scale", "overlaps a");
    expect_elements(queue, y, double, 0, 0, 0, 0);
}

DEVICE_TEST(typed_copies_and_fills_count_elements) {
    typedef struct pair {
        short a, b;
    } pair;
    double *x = device_zeros(queue, 4 * sizeof *x);
    pair *pairs = device_zeros(queue, 2 * sizeof *pairs);
    expect_ok(ferry_fill_n(queue, x, 3, 2));
    expect_ok(ferry_copy_n(queue, x + 3, x, 1));
    expect_elements(queue, x, double, 3, 3, 0, 3);
    expect_ok(ferry_fill_n(queue, pairs, ((pair){1, 2}), 2));
    expect_elements(queue, pairs, short, 1, 2, 1, 2);
    expect_error(ferry_copy_n(queue, x + 2, x, 3), FERRY_ERR_BOUNDS, "ferry_copy_n");
    expect_error(ferry_copy_n(queue, x + 2, x, SIZE_MAX / 8 + 2), FERRY_ERR_ARGUMENT,
                 "ferry_copy_n");
}
