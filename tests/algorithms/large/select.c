/* Compactions and a histogram of more than 2^32 elements. */
#include "support/test.h"

#include <ferry/histogram.h>

#define FERRY_NAME write_residues
#define FERRY_TYPE uint8_t
#define FERRY_INDEX_FUNCTION(i) ((uint8_t)((i) % 3))
#include <ferry/algo/transform.h>

#define FERRY_NAME keep_zeros
#define FERRY_TYPE uint8_t
#define FERRY_PREDICATE(x) ((x) == 0)
#include <ferry/algo/select.h>

TEST_ON(ON_GPU, compactions_and_histograms_count_beyond_32_bits) {
    const size_t n = ((size_t)1 << 32) + 5;
    const size_t third = 1431655767;
    require_free_memory(device, 2 * n);
    uint8_t *in = device_array(queue, n);
    uint8_t *out = device_array(queue, n);
    uint64_t *counts = device_array(queue, 3 * sizeof *counts);
    size_t *count = host_zeros(sizeof *count);
    expect_ok(write_residues(queue, in, n));
    expect_ok(ferry_fill(queue, out, "\2", n, 1));
    expect_ok(keep_zeros(queue, out, count, in, n));
    expect_elements(queue, count, size_t, third);
    expect_ok(ferry_histogram(queue, counts, out, n, 3, 0, 3));
    expect_elements(queue, counts, uint64_t, third, 0, n - third);
    expect_ok(ferry_histogram(queue, counts, in, n, 1, 0, 256));
    expect_elements(queue, counts, uint64_t, n);

    expect_ok(ferry_unique(queue, out, count, in, n));
    expect_elements(queue, count, size_t, n);
    expect_elements(queue, out + n - 3, uint8_t, 0, 1, 2);
    expect_ok(ferry_partition(queue, out, count, in, in, n));
    expect_elements(queue, count, size_t, n - third);
    expect_elements(queue, out + (n - third) - 2, uint8_t, 1, 2, 0);
    expect_elements(queue, out + n - 1, uint8_t, 0);
}
