/* A reduction and a kernel that two source files get under the same names, from the same lines.
 * Each file first defines FOLD_OPERATOR and FOLD_IDENTITY. */
#ifndef TEST_REDUCE_FOLD_H
#define TEST_REDUCE_FOLD_H

#include "support/test.h"

#define FERRY_NAME fold
#define FERRY_TYPE int
#define FERRY_OPERATOR FOLD_OPERATOR
#define FERRY_IDENTITY FOLD_IDENTITY
#include <ferry/algo/reduce.h>

static inline void fold_pair(ferry_item it, int *out, const int *in) {
    (void)it;
    *out = FOLD_OPERATOR(in[0], in[1]);
}
FERRY_KERNEL(fold_pair, int *, const int *);

static inline void expect_fold_of_three_and_five(ferry_queue *queue, int expected) {
    const int *in = upload(queue, (int[]){3, 5}, 2 * sizeof *in);
    int *out = device_zeros(queue, 2 * sizeof *out);
    expect_ok(fold(queue, &out[0], in, 2));
    expect_ok(fold_pair_launch(queue, ferry_range_1d(1), &out[1], in));
    expect_elements(queue, out, int, expected, expected);
}

#endif
