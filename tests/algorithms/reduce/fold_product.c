/* One of two units that instantiate fold.h. */
#define FOLD_OPERATOR(a, b) ((a) * (b))
#define FOLD_IDENTITY 1
#include "fold.h"

DEVICE_TEST(the_unit_that_multiplies_keeps_its_own_kernels) {
    expect_fold_of_three_and_five(queue, 15);
}
