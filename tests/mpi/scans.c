/* Exclusive scans over the ranks. */
#include "world.h"

#include <math.h>

/* Small enough for products of floats to be exact. */
static int term(int rank, size_t i) {
    return (int)((((size_t)rank + 2) * (i + 3)) % 23) - 11;
}

/* Each element must be what ferry_scan_exclusive() makes of all ranks' terms. */
#define DEFINE_CHECK(suffix, type)                                                                 \
    static void check_##suffix(ferry_queue *queue, size_t n, ferry_op op) {                        \
        size_t rank = (size_t)world_rank();                                                        \
        type *own = host_zeros(n * sizeof(type));                                                  \
        type *expected = host_zeros(n * sizeof(type));                                             \
        type *terms = expect_made(ferry_alloc_pinned(queue, rank + 1, sizeof(type)));              \
        for (size_t i = 0; i < n; i++) {                                                           \
            for (size_t other = 0; other <= rank; other++) {                                       \
                own[i] = terms[other] = (type)(2 * term((int)other, i) + 1);                       \
            }                                                                                      \
            expect_ok(ferry_scan_exclusive(queue, terms, terms, rank + 1, op));                    \
            expect_ok(ferry_queue_wait(queue));                                                    \
            expected[i] = terms[rank];                                                             \
        }                                                                                          \
        expect_ok(ferry_free(queue, terms));                                                       \
        type *values = upload(queue, own, n * sizeof(type));                                       \
        expect_ok(ferry_mpi_scan_exclusive_##suffix(queue, world(), own, values, n, op));          \
        assert_memory_equal(own, expected, n * sizeof(type));                                      \
        expect_ok(ferry_mpi_scan_exclusive(queue, world(), values, values, n, op));                \
        expect_contents(queue, values, expected, n * sizeof(type));                                \
    }

FERRY_DETAIL_EACH_TYPE(DEFINE_CHECK)

DEVICE_TEST(every_type_and_operator_gives_what_the_lower_ranks_have) {
    static void (*const checks[])(ferry_queue *, size_t, ferry_op) = {
        check_i8,  check_i16, check_i32, check_i64, check_u8,
        check_u16, check_u32, check_u64, check_f32, check_f64};
    static const size_t lengths[] = {1, 16, 17, 33, 129};
    for (size_t i = 0; i < 4 * COUNT_OF(checks); i++) {
        test_case("type %zu, operator %zu", i / 4, i % 4);
        checks[i / 4](queue, lengths[i % COUNT_OF(lengths)], (ferry_op)(i % 4));
    }
    expect_ok(ferry_mpi_scan_exclusive_f64(queue, world(), NULL, NULL, 0, FERRY_SUM));
}

TEST_ON(ON_HOST, a_nan_reaches_only_the_higher_ranks) {
    double value = world_rank() == 1 ? (double)NAN : 1;
    expect_ok(ferry_mpi_scan_exclusive(queue, world(), &value, &value, 1, FERRY_MIN));
    assert_int_equal(isnan(value) != 0, world_rank() > 1);
}

DEVICE_TEST(a_scan_that_fails_on_one_rank_fails_on_all_and_writes_nothing) {
    int *in = device_zeros(queue, 100 * sizeof *in);
    int out[100] = {7};
    bool last = is_last_rank();
    expect_error(ferry_mpi_scan_exclusive(queue, world(), out, in + last, 100, FERRY_SUM),
                 FERRY_ERR_BOUNDS, "ferry_mpi_scan_exclusive", "in needs");
    if (world_size() > 1) {
        expect_error(ferry_mpi_scan_exclusive(queue, world(), out, in, last ? 100 : 1, FERRY_SUM),
                     FERRY_ERR_ARGUMENT, "differs");
        expect_error(last ? ferry_mpi_allreduce(queue, world(), out, in, 1, FERRY_SUM)
                          : ferry_mpi_scan_exclusive(queue, world(), out, in, 1, FERRY_SUM),
                     FERRY_ERR_ARGUMENT, "differs");
    }
    assert_int_equal(out[0], 7);
}
