/* A count that is held on the device. */
#include "support/test.h"

enum { CAPACITY = 70001 };

static inline uint64_t square(size_t i) {
    return (uint64_t)i * i;
}

#define FERRY_NAME last_square
#define FERRY_TYPE uint64_t
#define FERRY_OPERATOR(a, b) ((void)(a), (b))
#define FERRY_IDENTITY 7
#define FERRY_INDEX_FUNCTION square
#include <ferry/algo/reduce.h>

static const size_t counts[] = {0, 1, 255, 4097, 40000, CAPACITY};

DEVICE_TEST(a_count_on_the_device_gives_the_bits_of_one_on_the_host) {
    float *values = host_zeros(CAPACITY * sizeof *values);
    for (size_t i = 0; i < CAPACITY; i++) {
        values[i] = (float)(random_bits() % 100000) / 77777;
    }
    const float *in = upload(queue, values, CAPACITY * sizeof *values);
    size_t *count = device_zeros(queue, sizeof *count);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        size_t n = counts[i];
        test_case("count %zu", counts[i]);
        expect_ok(ferry_fill(queue, count, &counts[i], 1, sizeof *count));
        for (ferry_op op = FERRY_SUM; op <= FERRY_MAX; op++) {
            float results[2] = {-1, -2};
            expect_ok(ferry_reduce(queue, &results[0], in, n, op));
            expect_ok(ferry_reduce_ex(queue, &results[1], in, CAPACITY, op,
                                      (ferry_reduce_options){.count = count}));
            expect_ok(ferry_queue_wait(queue));
            assert_memory_equal(&results[0], &results[1], sizeof *results);
        }
        uint64_t last = 0;
        expect_ok(last_square_ex(queue, &last, CAPACITY, (last_square_options){.count = count}));
        expect_ok(ferry_queue_wait(queue));
        assert_int_equal(last, n > 0 ? square(n - 1) : 7);
    }
}

DEVICE_TEST(a_count_above_the_capacity_fails_the_queue) {
    static const size_t excessive[] = {CAPACITY + 1, SIZE_MAX};
    const float *in = device_zeros(queue, CAPACITY * sizeof *in);
    float *sum = device_zeros(queue, sizeof *sum);
    uint64_t *last = device_zeros(queue, sizeof *last);
    for (size_t i = 0; i < COUNT_OF(excessive); i++) {
        const size_t *count = upload(queue, &excessive[i], sizeof *count);
        expect_ok(ferry_reduce_ex(queue, sum, in, CAPACITY, FERRY_SUM,
                                  (ferry_reduce_options){.count = count}));
        expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "ferry_reduce", "options.count");
        expect_ok(last_square_ex(queue, last, CAPACITY, (last_square_options){.count = count}));
        expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "last_square", "options.count");
        expect_elements(queue, last, uint64_t, square(CAPACITY - 1));
    }
}

DEVICE_TEST(a_result_may_not_be_its_own_count) {
    size_t *count = device_zeros(queue, sizeof *count);
    expect_error(last_square_ex(queue, count, 5, (last_square_options){.count = count}),
                 FERRY_ERR_OVERLAP, "last_square", "options.count");
}
