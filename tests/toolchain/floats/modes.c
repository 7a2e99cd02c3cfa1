/* The program is linked with -ffast-math, so its threads flush subnormals. They also round up. */
#include "bits.h"

#include <fenv.h>
#include <math.h>
#ifdef __x86_64__
#include <xmmintrin.h>

enum { FLUSHES = 0x8040 };

static unsigned present_mode(void) {
    return _mm_getcsr() & 0xFFC0;
}
#else
enum { FLUSHES = 1 << 24 };

static unsigned present_mode(void) {
    return (unsigned)__builtin_arm_rsr64("fpcr");
}
#endif

/* Before Ferry starts its threads, which inherit the mode. */
__attribute__((constructor)) static void round_up(void) {
    fesetround(FE_UPWARD);
}

DEVICE_TEST(algorithms_round_to_nearest_and_keep_subnormals) {
    float *out = device_array(queue, sizeof(float[2]));
    expect_ok(ferry_reduce(queue, out, FLOATS(queue, TINY, TINY, TINY), 3, FERRY_SUM));
    expect_ok(ferry_reduce(queue, out + 1, FLOATS(queue, ONE, 0x30000000), 2, FERRY_SUM));
    expect_bits(queue, out, 3 * TINY, ONE);
    size_t index = 0;
    expect_ok(ferry_argmax(queue, &index, NULL, FLOATS(queue, 0, TINY, 0), 3));
    expect_elements(queue, &index, size_t, 1);
}

DEVICE_TEST(scalars_are_converted_in_the_default_mode) {
    float *out = device_array(queue, sizeof *out);
    expect_ok(ferry_reduce_ex(queue, out, FLOATS(queue, 0), 1, FERRY_SUM,
                              (ferry_reduce_options){.initial = FERRY_SCALAR(0x1.00000001p0)}));
    expect_bits(queue, out, ONE);

    volatile float four_tiny = 0x1p-147f;
    uint64_t *counts = device_array(queue, 2 * sizeof *counts);
    expect_ok(ferry_histogram(queue, counts, FLOATS(queue, 0, TINY, 2 * TINY, 4 * TINY), 4, 2, 0,
                              four_tiny));
    expect_elements(queue, counts, uint64_t, 2, 1);
}

DEVICE_TEST(a_histogram_that_was_built_with_fast_math_still_sees_nans) {
    uint64_t *counts = device_array(queue, 2 * sizeof *counts);
    const float *in = FLOATS(queue, QUIET_NAN, MINUS | QUIET_NAN, ONE);
    expect_ok(ferry_histogram(queue, counts, in, 3, 2, 0, 2));
    expect_elements(queue, counts, uint64_t, 0, 1);
    expect_error(ferry_histogram(queue, counts, in, 3, 2, 0, NAN), FERRY_ERR_ARGUMENT, "finite");
}

DEVICE_TEST(the_caller_keeps_its_own_mode) {
    const unsigned mode = present_mode();
    assert_int_equal(mode & FLUSHES, FLUSHES);
    ferry_queue *blocking = test_queue(device, FERRY_QUEUE_BLOCKING);
    uint64_t *counts = device_array(queue, sizeof *counts);
    expect_ok(ferry_histogram(blocking, counts, FLOATS(queue, ONE), 1, 1, 0.0f, 2.0f));
    assert_int_equal(present_mode(), mode);
    assert_int_equal(fegetround(), FE_UPWARD);
}
