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

static const size_t counts[] = {0, 1, 255, 4097, 40000, CAPACITY, SIZE_MAX};

DEVICE_TEST(a_count_on_the_device_gives_the_bits_of_one_on_the_host) {
    float *values = host_zeros(CAPACITY * sizeof *values);
    for (size_t i = 0; i < CAPACITY; i++) {
        values[i] = (float)(random_bits() % 100000) / 77777;
    }
    const float *in = upload(queue, values, CAPACITY * sizeof *values);
    size_t *count = device_zeros(queue, sizeof *count);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        size_t n = counts[i] < CAPACITY ? counts[i] : CAPACITY;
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

DEVICE_TEST(a_result_may_not_be_its_own_count) {
    size_t *count = device_zeros(queue, sizeof *count);
    expect_error(last_square_ex(queue, count, 5, (last_square_options){.count = count}),
                 FERRY_ERR_OVERLAP, "last_square", "options.count");
}
