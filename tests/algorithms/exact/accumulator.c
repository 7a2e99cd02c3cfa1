/* The accumulator: its layout, and that grouping cannot change its bytes. */
#include "reference.h"

#include <float.h>
#include <math.h>

TEST(the_layout_is_as_documented) {
    assert_int_equal(sizeof(ferry_exact), 1152);
    ferry_exact sum = {0};
    expect_ok(ferry_exact_add(&sum, 0x1p32 + 5.25));
    expect_ok(ferry_exact_add_product(&sum, DBL_TRUE_MIN, DBL_TRUE_MIN));
    expect_ok(ferry_exact_add(&sum, (double)-INFINITY));
    ferry_exact expected = {{[0] = 1 << 28, [67] = 1 << 30, [68] = 5, [69] = 1}, {1, 0, 0, 1, 0}};
    assert_memory_equal(&sum, &expected, sizeof sum);

    sum = (ferry_exact){0};
    expect_ok(ferry_exact_add(&sum, -1));
    expected = (ferry_exact){{[135] = -1}, {0, 1}};
    for (size_t i = 68; i < 135; i++) {
        expected.digits[i] = UINT32_MAX;
    }
    assert_memory_equal(&sum, &expected, sizeof sum);
}

TEST(merging_and_adding_word_by_word_agree_with_mpfr) {
    enum { RANKS = 7, N = 500 };
    for (spread how = 0; how < SPREADS; how++) {
        const double *x = random_terms(how, true, false, N);
        const double *y = random_terms(how, true, true, N);
        ferry_exact ranks[RANKS] = {0};
        ferry_exact whole = {0};
        for (size_t i = 0; i < N; i++) {
            expect_ok(ferry_exact_add_product(&ranks[random_bits() % RANKS], x[i], y[i]));
            expect_ok(ferry_exact_add_product(&whole, x[N - 1 - i], y[N - 1 - i]));
        }
        ferry_exact merged = {0};
        int64_t words[FERRY_EXACT_WORDS] = {0};
        for (size_t rank = 0; rank < RANKS; rank++) {
            expect_ok(ferry_exact_merge(&merged, &ranks[rank]));
            int64_t sent[FERRY_EXACT_WORDS];
            memcpy(sent, &ranks[rank], sizeof sent);
            for (size_t word = 0; word < FERRY_EXACT_WORDS; word++) {
                words[word] += sent[word];
            }
        }
        assert_memory_equal(&merged, &whole, sizeof whole);

        memcpy(&merged, words, sizeof merged);
        rounded actual;
        expect_ok(ferry_exact_round_f64(&actual.f64, &merged));
        expect_ok(ferry_exact_round_f32(&actual.f32, &merged));
        expect_rounded(actual, reference_sum(x, y, N));
        expect_ok(ferry_exact_merge(&merged, &(ferry_exact){0}));
        assert_memory_equal(&merged, &whole, sizeof whole);
    }
}

TEST(two_to_the_126_greatest_products_cancel) {
    ferry_exact up = {0};
    ferry_exact down = {0};
    expect_ok(ferry_exact_add_product(&up, DBL_MAX, DBL_MAX));
    expect_ok(ferry_exact_add_product(&down, DBL_MAX, -DBL_MAX));
    for (int doubling = 0; doubling < 126; doubling++) {
        expect_ok(ferry_exact_merge(&up, &up));
        expect_ok(ferry_exact_merge(&down, &down));
    }
    double out = 0;
    expect_ok(ferry_exact_round_f64(&out, &down));
    assert_true(out == (double)-INFINITY);
    expect_ok(ferry_exact_add(&up, 3));
    expect_ok(ferry_exact_merge(&up, &down));
    expect_ok(ferry_exact_round_f64(&out, &up));
    assert_true(out == 3);
}

DEVICE_TEST(a_queue_leaves_the_bytes_that_the_host_does) {
    enum { N = 20011 };
    const double *x = random_terms(SPREAD_CANCELLING, true, false, N);
    double *y = random_terms(SPREAD_WIDE, false, false, N);
    y[777] = (double)-INFINITY;
    ferry_exact start = {0};
    expect_ok(ferry_exact_add(&start, -0.1));
    ferry_exact expected = start;
    for (size_t i = 0; i < N; i++) {
        expect_ok(ferry_exact_add(&expected, x[i]));
        expect_ok(ferry_exact_add(&expected, y[i]));
        expect_ok(ferry_exact_add_product(&expected, x[i], x[i]));
        expect_ok(ferry_exact_add_product(&expected, y[i], y[i]));
    }
    const double *doubles = upload(queue, x, N * sizeof *doubles);
    const float *floats = upload(queue, narrowed(y, N), N * sizeof *floats);
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        test_case("%s", memory_kind_name(kind));
        ferry_exact *sum = place(queue, kind, &start, sizeof start);
        expect_ok(ferry_exact_accumulate(queue, sum, doubles, N));
        expect_ok(ferry_exact_accumulate(queue, sum, floats, N));
        expect_ok(ferry_exact_accumulate(queue, sum, floats, 0));
        expect_ok(ferry_exact_accumulate_dot(queue, sum, doubles, doubles, N));
        expect_ok(ferry_exact_accumulate_dot(queue, sum, floats, floats, N));
        expect_contents(queue, sum, &expected, sizeof expected);
    }
}

TEST(host_functions_refuse_null) {
    ferry_exact sum = {0};
    double out = 0;
    expect_error(ferry_exact_add(NULL, 1), FERRY_ERR_ARGUMENT, "ferry_exact_add", "sum");
    expect_error(ferry_exact_add_product(NULL, 1, 1), FERRY_ERR_ARGUMENT, "sum");
    expect_error(ferry_exact_merge(&sum, NULL), FERRY_ERR_ARGUMENT, "other");
    expect_error(ferry_exact_round_f64(&out, NULL), FERRY_ERR_ARGUMENT, "sum");
    expect_error(ferry_exact_round_f32(NULL, &sum), FERRY_ERR_ARGUMENT, "out");
}
