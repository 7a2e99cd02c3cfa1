/* Pointers to functions as arguments. */
#include "support/test.h"

typedef uint32_t (*unary)(uint32_t);
typedef struct options {
    uint32_t start;
    uint32_t (*then)(uint32_t);
} options;

static uint32_t twice(uint32_t x) {
    return 2 * x;
}

static inline void apply(ferry_item it, uint32_t *cell, unary first, options given) {
    (void)it;
    *cell = first != NULL ? first(given.start) : given.start;
    *cell = given.then != NULL ? given.then(*cell) : *cell;
}
FERRY_KERNEL(apply, uint32_t *, unary, options);

static inline void ignore(ferry_item it, uint32_t *cell, options given) {
    (void)it;
    *cell = given.start;
}
FERRY_KERNEL(ignore, uint32_t *, options);

TEST_ON(ON_HOST, the_host_calls_them) {
    uint32_t *cell = device_zeros(queue, sizeof *cell);
    expect_ok(apply_launch(queue, ferry_range_1d(1), cell, twice, (options){3, twice}));
    expect_elements(queue, cell, uint32_t, 12);
}

TEST_ON(ON_GPU, a_gpu_refuses_those_of_the_host) {
    uint32_t *cell = device_zeros(queue, sizeof *cell);
    expect_error(apply_launch(queue, ferry_range_1d(1), cell, twice, (options){3, NULL}),
                 FERRY_ERR_ARGUMENT, "argument 2", "function of the host");
    expect_error(apply_launch(queue, ferry_range_1d(1), cell, NULL, (options){3, twice}),
                 FERRY_ERR_ARGUMENT, "then in argument 3", "function of the host");
}

DEVICE_TEST(a_struct_may_hold_one_that_the_kernel_does_not_call) {
    uint32_t *cell = device_zeros(queue, sizeof *cell);
    expect_ok(ignore_launch(queue, ferry_range_1d(1), cell, (options){3, twice}));
    expect_elements(queue, cell, uint32_t, 3);
}
