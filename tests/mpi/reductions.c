/* All-reduce of built-in types. */
#include "world.h"

#include <math.h>

/* Of both signs, and large enough to wrap round in any width. */
static int64_t term(int rank, size_t i) {
    return (int64_t)(((uint64_t)rank + 1) * (i + 3) * 0x9E3779B97F4A7C15U);
}

#define INTEGER_TERM(type, rank, i) ((type)term(rank, i))
#define FLOAT_TERM(type, rank, i) ((type)(term(rank, i) % 32) + (type)0.5)

#define DEFINE_CHECK(suffix, type, wide, TERM)                                                     \
    static void check_##suffix(ferry_queue *queue, size_t n, ferry_op op) {                        \
        type *own = host_zeros(n * sizeof(type));                                                  \
        type *expected = host_zeros(n * sizeof(type));                                             \
        for (size_t i = 0; i < n; i++) {                                                           \
            own[i] = TERM(type, world_rank(), i);                                                  \
            type a = TERM(type, 0, i);                                                             \
            for (int rank = 1; rank < world_size(); rank++) {                                      \
                type b = TERM(type, rank, i);                                                      \
                const type results[] = {(type)((wide)a + (wide)b), (type)((wide)a * (wide)b),      \
                                        a < b ? a : b, a < b ? b : a};                             \
                a = results[op];                                                                   \
            }                                                                                      \
            expected[i] = a;                                                                       \
        }                                                                                          \
        type *values = upload(queue, own, n * sizeof(type));                                       \
        expect_ok(ferry_mpi_allreduce_##suffix(queue, world(), own, values, n, op));               \
        assert_memory_equal(own, expected, n * sizeof(type));                                      \
        expect_ok(ferry_mpi_allreduce(queue, world(), values, values, n, op));                     \
        expect_contents(queue, values, expected, n * sizeof(type));                                \
    }

DEFINE_CHECK(i8, int8_t, uint64_t, INTEGER_TERM)
DEFINE_CHECK(i16, int16_t, uint64_t, INTEGER_TERM)
DEFINE_CHECK(i32, int32_t, uint64_t, INTEGER_TERM)
DEFINE_CHECK(i64, int64_t, uint64_t, INTEGER_TERM)
DEFINE_CHECK(u8, uint8_t, uint64_t, INTEGER_TERM)
DEFINE_CHECK(u16, uint16_t, uint64_t, INTEGER_TERM)
DEFINE_CHECK(u32, uint32_t, uint64_t, INTEGER_TERM)
DEFINE_CHECK(u64, uint64_t, uint64_t, INTEGER_TERM)
DEFINE_CHECK(f32, float, float, FLOAT_TERM)
DEFINE_CHECK(f64, double, double, FLOAT_TERM)

DEVICE_TEST(every_type_and_operator_is_right) {
    static void (*const checks[])(ferry_queue *, size_t, ferry_op) = {
        check_i8,  check_i16, check_i32, check_i64, check_u8,
        check_u16, check_u32, check_u64, check_f32, check_f64};
    static const size_t lengths[] = {1, 16, 17, 32, 33, 129, 1000};
    for (size_t i = 0; i < 4 * COUNT_OF(checks); i++) {
        test_case("type %zu, operator %zu", i / 4, i % 4);
        checks[i / 4](queue, lengths[i % COUNT_OF(lengths)], (ferry_op)(i % 4));
    }
}

DEVICE_TEST(values_may_be_in_any_memory_and_are_read_in_queue_order) {
    const long own = world_rank() + 1;
    for (unsigned kinds = 0; kinds < MEMORY_KINDS * MEMORY_KINDS; kinds++) {
        long *in = place(queue, kinds / MEMORY_KINDS, &(long){0}, sizeof *in);
        long *out = place(queue, kinds % MEMORY_KINDS, &(long){0}, sizeof *out);
        expect_ok(ferry_copy(queue, in, &own, sizeof own));
        expect_ok(ferry_mpi_allreduce(queue, world(), out, in, 1, FERRY_SUM));
        expect_elements(queue, out, long, world_size() * (world_size() + 1) / 2);
    }
    expect_ok(ferry_mpi_allreduce_f64(queue, world(), NULL, NULL, 0, FERRY_SUM));
}

TEST_ON(ON_HOST, a_nan_on_any_rank_is_the_minimum_and_the_maximum) {
    for (int i = 0; i < 2 * world_size(); i++) {
        double value = world_rank() == i / 2 ? (double)NAN : world_rank();
        expect_ok(
            ferry_mpi_allreduce(queue, world(), &value, &value, 1, i % 2 ? FERRY_MIN : FERRY_MAX));
        assert_true(isnan(value));
    }
}

TEST_ON(ON_HOST, all_ranks_get_the_same_zero) {
    double zero = world_rank() == 0 ? -0.0 : 0.0;
    expect_ok(ferry_mpi_allreduce(queue, world(), &zero, &zero, 1, FERRY_MAX));
    assert_true(signbit(zero));
}

DEVICE_TEST(a_failure_on_one_rank_fails_all_and_writes_nothing) {
    int *in = device_zeros(queue, 100 * sizeof *in);
    int out[101] = {7};
    bool last = is_last_rank();
    expect_error(ferry_mpi_allreduce(last ? NULL : queue, world(), out, in, 1, FERRY_SUM),
                 FERRY_ERR_ARGUMENT, "ferry_mpi_allreduce", "queue is NULL");
    expect_error(ferry_mpi_allreduce(queue, world(), last ? NULL : out, in, 100, FERRY_SUM),
                 FERRY_ERR_ARGUMENT, "out is NULL");
    expect_error(ferry_mpi_allreduce(queue, world(), out, in + last, 100, FERRY_SUM),
                 FERRY_ERR_BOUNDS, "in needs");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    expect_error(ferry_mpi_allreduce(queue, world(), out, in, 1, FERRY_MAX + last),
                 FERRY_ERR_ARGUMENT, "op is 4");
    expect_error(ferry_mpi_allreduce(queue, world(), out, in, last ? SIZE_MAX : 1, FERRY_SUM),
                 FERRY_ERR_LIMIT, "negative");
    expect_error(ferry_mpi_allreduce(queue, world(), &last, &last, 1, FERRY_SUM),
                 FERRY_ERR_ARGUMENT, "bool");
    if (last) {
        enqueue_failure(queue, FERRY_ERR_LIMIT);
    }
    expect_error(ferry_mpi_allreduce(queue, world(), out, in, 1, FERRY_SUM), FERRY_ERR_LIMIT,
                 "ferry_mpi_allreduce");
    assert_int_equal(out[0], 7);
    expect_ok(ferry_mpi_allreduce(queue, world(), out, in, 1, FERRY_SUM));
    assert_int_equal(out[0], 0);
}

TEST_ON(ON_HOST, ranks_that_ask_for_different_reductions_fail_together) {
    needs_ranks(2);
    int32_t values[100] = {0};
    for (int rank = 0; rank < world_size(); rank++) {
        bool odd = world_rank() == rank;
        expect_error(ferry_mpi_allreduce(queue, world(), values, values, odd ? 100 : 1, FERRY_SUM),
                     FERRY_ERR_ARGUMENT, "differs");
        expect_error(
            ferry_mpi_allreduce(queue, world(), values, values, 1, odd ? FERRY_MIN : FERRY_MAX),
            FERRY_ERR_ARGUMENT, "differs");
        uint32_t other = 0;
        expect_error(odd ? ferry_mpi_allreduce(queue, world(), &other, &other, 1, FERRY_MIN)
                         : ferry_mpi_allreduce(queue, world(), values, values, 1, FERRY_MIN),
                     FERRY_ERR_ARGUMENT, "differs");
    }
}
