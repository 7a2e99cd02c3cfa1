/* Random numbers, finds, top-k and columns beyond 32 bits. */
#include "support/test.h"

#define FOUR_GIB ((size_t)1 << 32)

DEVICE_TEST(finds_and_the_first_k_reach_beyond_32_bits) {
    const size_t n = FOUR_GIB + 100;
    require_free_memory(device, 2 * n);
    uint8_t *in = device_zeros(queue, n), *values = device_zeros(queue, 3);
    size_t *found = device_zeros(queue, 5 * sizeof *found);
    expect_ok(ferry_fill_n(queue, in + FOUR_GIB + 7, 9, 2));
    expect_ok(ferry_top_k(queue, values, found, in, n, 3));
    expect_ok(ferry_find_first(queue, found + 3, in, n, FERRY_IS_GREATER, 0));
    expect_ok(ferry_count_if(queue, found + 4, in, n, FERRY_IS_EQUAL, 0));
    expect_elements(queue, values, uint8_t, 9, 9, 0);
    expect_elements(queue, found, size_t, FOUR_GIB + 7, FOUR_GIB + 8, 0, FOUR_GIB + 7, n - 2);
    expect_ok(ferry_nth_element(queue, values, found, in, n, n - 3));
    expect_elements(queue, found, size_t, n - 1);
}

DEVICE_TEST(the_greatest_narrow_index_skips_in_a_long_array_too) {
    const size_t n = FOUR_GIB + 1;
    require_free_memory(device, n);
    uint8_t *in = device_array(queue, n), *out = device_zeros(queue, 4);
    const uint32_t *indices = upload(queue, (uint32_t[]){UINT32_MAX, UINT32_MAX - 1}, 8);
    expect_ok(ferry_fill_n(queue, in + n - 3, 9, 3));
    expect_ok(ferry_gather(queue, out, in, indices, n, 2));
    expect_ok(
        ferry_gather_columns(queue, (ferry_column[]){FERRY_COLUMN(out + 2, in)}, 1, indices, n, 2));
    expect_elements(queue, out, uint8_t, 0, 9, 0, 9);
}

DEVICE_TEST(random_fills_and_vectors_reach_beyond_4_gib) {
    const size_t n = FOUR_GIB / 4 + 1001;
    require_free_memory(device, n * sizeof(float));
    float *x = device_array(queue, n * sizeof *x);
    expect_ok(ferry_random_uniform(queue, x, n, 7, 0));
    expect_ok(ferry_scale(queue, x, 2, n));
    expect_elements(queue, x + n - 1, float, 2 * ferry_random_uniform_f32_at(7, n - 1));
    double *squares = host_zeros(sizeof *squares);
    expect_ok(ferry_dot(queue, squares, x, x, n));
    expect_ok(ferry_queue_wait(queue));
    assert_true(__builtin_fabs(*squares / (double)n - 4.0 / 3) < 1e-3);
}
