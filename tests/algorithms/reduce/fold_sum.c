/* One of two units that instantiate fold.h. */
#define FOLD_OPERATOR(a, b) ((a) + (b))
#define FOLD_IDENTITY 0
#include "fold.h"

DEVICE_TEST(the_unit_that_adds_keeps_its_own_kernels) {
    expect_fold_of_three_and_five(queue, 8);
}
