/* Atomic operations on each type, in each kind of memory. */
#include "groups/shapes.h"

enum { SUM, MINIMUM, MAXIMUM, LATEST, DISPLACED, COUNT, ALL_BITS, ANY_BITS, ODD_BITS, OWN, CELLS };
enum { TURNS = 12 };

/* Keeps an and or an or of many values from coming to all zeros or all ones. */
#define PATTERN ((NUMBER)0x5a5a5a5a5a5a5a5a)

#define TYPED_TESTS "groups/atomics/operations_typed.h"
#include "groups/each_type.h"

typedef struct extremes {
    double least, greatest;
    float least_float, greatest_float, least_shared, greatest_shared;
} extremes;

static inline void meet_pair(ferry_item it, double held, double value, extremes *out) {
    FERRY_SHARED float pair[2];
    (void)it;
    *out = (extremes){held, held, (float)held, (float)held, 0, 0};
    pair[0] = pair[1] = (float)held;
    ferry_atomic_min(&out->least, value);
    ferry_atomic_max(&out->greatest, value);
    ferry_atomic_min(&out->least_float, (float)value);
    ferry_atomic_max(&out->greatest_float, (float)value);
    ferry_atomic_min(&pair[0], (float)value);
    ferry_atomic_max(&pair[1], (float)value);
    out->least_shared = pair[0];
    out->greatest_shared = pair[1];
}
FERRY_GROUP_KERNEL(meet_pair, double, double, extremes *);

static void expect_same(double actual, double expected) {
    if (isnan(expected)) {
        assert_true(isnan(actual));
    } else {
        assert_memory_equal(&actual, &expected, sizeof actual);
    }
}

DEVICE_TEST(float_min_and_max_pick_a_nan_and_tell_the_zeros_apart) {
    const double ascending[] = {-HUGE_VAL, -2, -0x1p-140, -0.0, 0.0,
                                0x1p-140,  2,  HUGE_VAL,  NAN,  -NAN};
    extremes *out = device_array(queue, sizeof *out);
    for (size_t i = 0; i < COUNT_OF(ascending); i++) {
        for (size_t j = 0; j < COUNT_OF(ascending); j++) {
            test_case("%g meets %g", ascending[i], ascending[j]);
            expect_ok(meet_pair_launch(queue, groups_of(1, 1), ascending[i], ascending[j], out));
            const extremes *got = download(queue, out, sizeof *out);
            double greatest = ascending[i > j ? i : j];
            double least = isnan(greatest) ? greatest : ascending[lesser(i, j)];
            expect_same(got->least, least);
            expect_same(got->least_float, least);
            expect_same(got->least_shared, least);
            expect_same(got->greatest, greatest);
            expect_same(got->greatest_float, greatest);
            expect_same(got->greatest_shared, greatest);
        }
    }
}

static inline void swap_by_bits(ferry_item it, float *cells) {
    (void)it;
    ferry_atomic_compare_swap(&cells[0], 0.0f, 1.0f);
    ferry_atomic_compare_swap(&cells[1], NAN, 1.0f);
}
FERRY_KERNEL(swap_by_bits, float *);

DEVICE_TEST(compare_swap_compares_the_bits_of_floats) {
    float *cells = upload(queue, (const float[]){-0.0f, NAN}, 2 * sizeof *cells);
    expect_ok(swap_by_bits_launch(queue, ferry_range_1d(1), cells));
    expect_elements(queue, cells, float, -0.0f, 1.0f);
}
