/* An item's locals are on its stack, and its constant tables need no second thought. */
#include "elsewhere.h"
#include "support/test.h"

/* More than a GPU's heap could hold the arrays of. */
enum { ITEMS = 1 << 20 };

static inline bool is_on_stack(const void *local) {
#ifdef __NVPTX__
    return __nvvm_isspacep_local(local);
#else
    return local != NULL;
#endif
}

static inline void swaps(ferry_item it, uint32_t *wrong, uint32_t turn) {
    uint32_t i = (uint32_t)ferry_global_id(it, 0), even[HELD], odd[HELD];
    uint32_t *volatile rows[2] = {even, odd};
    count_from(rows[(i + turn) % 2], i);
    count_from(rows[(i + turn + 1) % 2], 0);
    const uint32_t *row = rows[i % 2];
    if (row[i % HELD] != i + (i % HELD) || !is_on_stack(row)) {
        ferry_atomic_add(wrong, 1U);
    }
}
FERRY_KERNEL(swaps, uint32_t *, uint32_t);

DEVICE_TEST(locals_whose_addresses_escape_stay_on_the_stack) {
    uint32_t *wrong = device_zeros(queue, sizeof *wrong);
    expect_ok(swaps_launch(queue, ferry_range_1d(ITEMS), wrong, 0));
    expect_elements(queue, wrong, uint32_t, 0);
}

#pragma omp begin declare target
static const uint32_t ones[] = {3, 1, 4, 1, 5};
extern const uint32_t test_tens[];
const uint32_t test_tens[] = {20, 70, 10, 80, 20};
#pragma omp end declare target

static inline void looks_up(ferry_item it, uint32_t *out) {
    static const uint32_t hundreds[] = {100, 400, 100, 400, 200};
    size_t i = ferry_global_id(it, 0);
    out[i] = hundreds[i] + test_tens[i] + ones[i];
}
FERRY_KERNEL(looks_up, uint32_t *);

DEVICE_TEST(a_kernel_may_read_constant_tables) {
    uint32_t *out = device_zeros(queue, sizeof ones);
    expect_ok(looks_up_launch(queue, ferry_range_1d(5), out));
    expect_elements(queue, out, uint32_t, 123, 471, 114, 481, 225);
}

TEST_ON(ON_GPU, constant_tables_do_not_keep_a_kernel_off_the_stream) {
    expect_ok(looks_up_launch(queue, ferry_range_1d(5), device_zeros(queue, sizeof ones)));
    assert_null(ferry_queue_fallback_reason(queue));
}
