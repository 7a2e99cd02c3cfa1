/* Arithmetic progressions. */
#include "support/test.h"

#include <ferry/iota.h>
#include <math.h>

DEVICE_TEST(progressions_are_right_at_every_length) {
#pragma STDC FP_CONTRACT OFF
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        test_case("n %zu", n);
        double *expected = host_zeros((n + 2) * sizeof *expected);
        for (size_t j = 0; j < n; j++) {
            expected[j + 1] = -0.7 + (double)j * 0.1;
        }
        double *out = device_zeros(queue, (n + 2) * sizeof *out);
        expect_ok(ferry_iota(queue, out + 1, n, -0.7, 0.1));
        expect_contents(queue, out, expected, (n + 2) * sizeof *out);
    }
}

#define CHECK_THREE(type, first, step, ...)                                                        \
    do {                                                                                           \
        expect_ok(ferry_iota(queue, (type *)out, 3, first, step));                                 \
        expect_elements(queue, out, type, __VA_ARGS__);                                            \
    } while (0)

DEVICE_TEST(integers_wrap_round_and_floats_do_not_drift) {
    void *out = device_array(queue, 3 * sizeof(double));
    CHECK_THREE(int8_t, 126, 1, 126, 127, -128);
    CHECK_THREE(uint16_t, 1, -1, 1, 0, UINT16_MAX);
    CHECK_THREE(int, -5, 4.0, -5, -1, 3);
    CHECK_THREE(unsigned long long, UINT64_MAX, UINT64_MAX / 2 + 1, UINT64_MAX, INT64_MAX,
                UINT64_MAX);
    CHECK_THREE(float, 1 << 24, 1, 0x1p24f, 0x1p24f, 0x1p24f + 2);
    CHECK_THREE(float, -0.0, INFINITY, -0.0f, INFINITY, INFINITY);
    expect_ok(ferry_iota_u32(queue, out, 3, 7, UINT32_MAX));
    expect_elements(queue, out, uint32_t, 7, 6, 5);
}

DEVICE_TEST(bad_arguments_to_iota_are_refused) {
    uint8_t *out = device_zeros(queue, 4);
    expect_error(ferry_iota(NULL, out, 4, 0, 1), FERRY_ERR_ARGUMENT, "ferry_iota", "queue");
    expect_error(ferry_iota(queue, out, 5, 0, 1), FERRY_ERR_BOUNDS, "ferry_iota", "out");
    expect_error(ferry_iota(queue, out, 4, 256, 1), FERRY_ERR_ARGUMENT, "first", "256");
    expect_error(ferry_iota(queue, out, 4, 0, 0.5), FERRY_ERR_ARGUMENT, "step", "0.5");
    expect_elements(queue, out, uint8_t, 0, 0, 0, 0);
}
