/* Templates whose FERRY_OPERATOR is a ferry_op, and which so need no identity. */
#include "support/test.h"

#include <math.h>

#define FERRY_NAME product
#define FERRY_TYPE int
#define FERRY_OPERATOR FERRY_PRODUCT
#include <ferry/algo/reduce.h>

DEVICE_TEST(a_builtin_product_wraps_round_and_starts_at_one) {
    const int *in = upload(queue, (int[]){INT_MAX, 3}, sizeof(int[2]));
    int out[2];
    expect_ok(product(queue, &out[0], in, 0));
    expect_ok(product(queue, &out[1], in, 2));
    expect_elements(queue, out, int, 1, INT_MAX - 2);
}

#define FERRY_NAME least
#define FERRY_TYPE long
#define FERRY_OPERATOR FERRY_MIN
#define FERRY_INDEX_FUNCTION(i) (5 - (long)(i))
#include <ferry/algo/reduce.h>

DEVICE_TEST(a_builtin_minimum_starts_at_the_greatest_integer) {
    long out[2];
    expect_ok(least(queue, &out[0], 0));
    expect_ok(least(queue, &out[1], 10000));
    expect_elements(queue, out, long, LONG_MAX, -9994);
}

#define FERRY_NAME add
#define FERRY_TYPE short
#define FERRY_OPERATOR FERRY_SUM
#include <ferry/algo/collectives.h>

#define FERRY_NAME lesser
#define FERRY_TYPE double
#define FERRY_OPERATOR FERRY_MIN
#include <ferry/algo/collectives.h>

static inline void scan_both(ferry_item it, short *counts, double *reals) {
    unsigned rank = ferry_local_rank(it);
    counts[rank] = add_group_scan_inclusive(it, counts[rank]);
    reals[rank] = lesser_group_scan_inclusive(it, reals[rank]);
}
FERRY_GROUP_KERNEL(scan_both, short *, double *);

DEVICE_TEST(builtin_operators_act_like_those_of_collectives) {
    short *counts = upload(queue, (short[]){SHRT_MAX, 1, 2, 3, 4}, sizeof(short[5]));
    double *reals = upload(queue, (double[]){0.0, -0.0, 0.0, NAN, -1}, sizeof(double[5]));
    expect_ok(scan_both_launch(queue, (ferry_range){.dims = 1, .global = {5}, .local = {5}}, counts,
                               reals));
    expect_elements(queue, counts, short, SHRT_MAX, SHRT_MIN, SHRT_MIN + 2, SHRT_MIN + 5,
                    SHRT_MIN + 9);
    expect_elements(queue, reals, double, 0.0, -0.0, -0.0, NAN, NAN);
}
