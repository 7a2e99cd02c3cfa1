/* The calls of solvers and particle codes need no more scratch than their input has bytes. */
#include "support/test.h"

enum { N = 1 << 20 };

static ferry_pool_statistics statistics_of(ferry_queue *queue) {
    ferry_pool_statistics statistics;
    expect_ok(ferry_queue_wait(queue));
    expect_ok(ferry_pool_get_statistics(ferry_device_pool(ferry_queue_device(queue)), &statistics));
    return statistics;
}

/* The first call gives the queue its workspace. */
#define EXPECT_SCRATCH_WITHIN(bytes_for_an_element, call)                                          \
    do {                                                                                           \
        expect_ok(call);                                                                           \
        size_t before = statistics_of(queue).live_bytes;                                           \
        expect_ok(ferry_pool_reset_peak(ferry_device_pool(ferry_queue_device(queue))));            \
        expect_ok(call);                                                                           \
        assert_in_range(statistics_of(queue).peak_bytes - before, 0, N * (bytes_for_an_element));  \
    } while (0)

static uint32_t *random_words(ferry_queue *queue) {
    uint32_t *words = device_array(queue, N * sizeof *words);
    expect_ok(ferry_random_bits(queue, words, N, random_bits(), 0));
    return words;
}

DEVICE_TEST(the_first_k_fit_in_their_input) {
    uint32_t *in = random_words(queue), *values = device_array(queue, N * sizeof *values);
    for (size_t k = 1; k <= N; k *= 32) {
        EXPECT_SCRATCH_WITHIN(sizeof *in, ferry_top_k(queue, values, NULL, in, N, k));
    }
    EXPECT_SCRATCH_WITHIN(sizeof *in, ferry_nth_element(queue, values, NULL, in, N, N / 2));
}

DEVICE_TEST(columns_that_move_in_place_fit_in_their_input) {
    uint32_t *keys = random_words(queue), *id = random_words(queue);
    double *x = device_zeros(queue, N * sizeof *x), *v = device_zeros(queue, N * sizeof *v);
    uint8_t *flags = device_zeros(queue, N);
    const ferry_column columns[] = {FERRY_COLUMN(x, x), FERRY_COLUMN(keys, keys),
                                    FERRY_COLUMN(v, v), FERRY_COLUMN(id, id)};
    size_t row = sizeof *x + sizeof *keys + sizeof *v + sizeof *id, count = 0;
    EXPECT_SCRATCH_WITHIN(row, ferry_sort_columns(queue, columns, 4, keys, N));
    EXPECT_SCRATCH_WITHIN(row + 1, ferry_select_columns(queue, &count, columns, 4, flags, N));
}

DEVICE_TEST(a_scatter_add_fits_in_its_input) {
    float *in = device_zeros(queue, N * sizeof *in), *out = device_zeros(queue, sizeof *out);
    int *indices = device_zeros(queue, N * sizeof *indices);
    EXPECT_SCRATCH_WITHIN(sizeof *in + sizeof *indices,
                          ferry_scatter_add(queue, out, in, indices, 1, N));
}
