/* An exact sum of more than 2^32 terms. */
#include "support/test.h"

#include <ferry/exact.h>

TEST_ON(ON_GPU, exact_sums_count_beyond_32_bits) {
    const size_t n = ((size_t)1 << 32) + 5;
    require_free_memory(device, n * sizeof(float));
    float *in = device_array(queue, n * sizeof *in);
    double *out = host_zeros(2 * sizeof *out);
    expect_ok(ferry_fill(queue, in, &(float){3}, n, sizeof *in));
    expect_ok(ferry_fill(queue, in + n - 2, &(float){-0.25f}, 2, sizeof *in));
    expect_ok(ferry_sum_exact(queue, &out[0], in, n));
    expect_ok(ferry_dot_exact(queue, &out[1], in, in, n));
    expect_elements(queue, out, double, 3 * (double)(n - 2) - 0.5, 9 * (double)(n - 2) + 0.125);
}
