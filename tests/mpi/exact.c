/* Exact sums over ranks. Each rank also adds all the terms by itself, one by one on the host, so
 * the expected bits are the same on any number of ranks and any device. */
#include "world.h"

#include <math.h>

enum { term_count = 3001 };

typedef struct share {
    size_t first, n;
} share;

/* Uneven, and empty on rank 0 of several. */
static share own_share(void) {
    size_t rank = (size_t)world_rank();
    size_t ranks = (size_t)world_size();
    if (ranks == 1) {
        return (share){0, term_count};
    }
    size_t first = term_count * rank * (rank - 1) / (ranks * (ranks - 1));
    return (share){first, (term_count * (rank + 1) * rank / (ranks * (ranks - 1))) - first};
}

static double random_term(int spread) {
    double fraction = (double)(int64_t)random_bits() * 0x1p-63;
    return ldexp(fraction, (int)(random_bits() % (unsigned)spread) - (spread / 2));
}

/* The large terms cancel between the first ranks and the last. */
#define DEFINE_TEST(suffix, type, spread)                                                          \
    DEVICE_TEST(sums_and_dot_products_are_exact_for_##suffix) {                                    \
        type *x = host_zeros(term_count * sizeof *x);                                              \
        type *y = host_zeros(term_count * sizeof *y);                                              \
        ferry_exact sums[2] = {0};                                                                 \
        for (size_t i = 0; i < term_count; i++) {                                                  \
            size_t mirror = term_count - 1 - i;                                                    \
            x[i] = mirror < 1000 ? -x[mirror] : (type)random_term(i < 1000 ? (spread) : 8);        \
            y[i] = mirror < 1000 ? y[mirror] : (type)random_term(8);                               \
            expect_ok(ferry_exact_add(&sums[0], x[i]));                                            \
            expect_ok(ferry_exact_add_product(&sums[1], x[i], y[i]));                              \
        }                                                                                          \
        type expected[2];                                                                          \
        double wide[2];                                                                            \
        expect_ok(ferry_exact_round_##suffix(&expected[0], &sums[0]));                             \
        expect_ok(ferry_exact_round_##suffix(&expected[1], &sums[1]));                             \
        expect_ok(ferry_exact_round_f64(&wide[0], &sums[1]));                                      \
                                                                                                   \
        share own = own_share();                                                                   \
        x = upload(queue, x + own.first, own.n * sizeof *x);                                       \
        y = upload(queue, y + own.first, own.n * sizeof *y);                                       \
        type *results = device_zeros(queue, sizeof expected);                                      \
        expect_ok(ferry_mpi_sum_exact_##suffix(queue, world(), &results[0], x, own.n));            \
        expect_ok(ferry_mpi_dot_exact_##suffix(queue, world(), &results[1], x, y, own.n));         \
        expect_contents(queue, results, expected, sizeof expected);                                \
        expect_ok(ferry_mpi_dot_exact(queue, world(), &wide[1], x, y, own.n));                     \
        assert_memory_equal(&wide[0], &wide[1], sizeof *wide);                                     \
    }

DEFINE_TEST(f32, float, 200)
DEFINE_TEST(f64, double, 1800)

static double sum_of(ferry_queue *queue, double on_first, double on_others) {
    double sum = 1;
    const double *own = upload(queue, world_rank() == 0 ? &on_first : &on_others, sizeof sum);
    expect_ok(ferry_mpi_sum_exact(queue, world(), &sum, own, 1));
    return sum;
}

DEVICE_TEST(special_values_cross_ranks) {
    needs_ranks(2);
    assert_true(isnan(sum_of(queue, HUGE_VAL, -HUGE_VAL)));
    assert_true(sum_of(queue, 1, -HUGE_VAL) == -HUGE_VAL);
    assert_true(signbit(sum_of(queue, -0.0, -0.0)));
    assert_false(signbit(sum_of(queue, -0.0, 0.0)));
}

DEVICE_TEST(accumulators_come_back_in_normal_form) {
    ferry_exact own[3] = {0};
    ferry_exact expected[COUNT_OF(own)] = {0};
    for (size_t i = 0; i < 60; i++) {
        double value = random_term(100);
        expect_ok(ferry_exact_add(&expected[i / 20], value));
        if ((int)i % world_size() == world_rank()) {
            expect_ok(ferry_exact_add(&own[i / 20], value));
        }
    }
    ferry_exact *sums = upload(queue, own, sizeof own);
    expect_ok(ferry_mpi_allreduce_exact(queue, world(), sums, sums, COUNT_OF(own)));
    expect_contents(queue, sums, expected, sizeof expected);
}

DEVICE_TEST(an_exact_sum_that_fails_on_one_rank_fails_on_all) {
    const double *x = device_zeros(queue, 4 * sizeof *x);
    double sum = 7;
    float narrow = 0;
    expect_error(ferry_mpi_sum_exact(queue, world(), &sum, x, is_last_rank() ? 5 : 4),
                 FERRY_ERR_BOUNDS, "ferry_mpi_sum_exact");
    expect_error(ferry_mpi_sum_exact(queue, world(), &narrow, x, 4), FERRY_ERR_ARGUMENT, "float");
    if (is_last_rank()) {
        enqueue_failure(queue, FERRY_ERR_LIMIT);
    }
    expect_error(ferry_mpi_dot_exact(queue, world(), &sum, x, x, 4), FERRY_ERR_LIMIT,
                 "ferry_mpi_dot_exact");
    assert_true(sum == 7);
}
