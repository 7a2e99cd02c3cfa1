/* Sorts of more than 2^32 keys, which are verified on the device. */
#include "support/test.h"

#include <ferry/sort.h>

/* Every 16-bit key comes 2^16 times, and 0 once more. */
static const size_t key_count = ((size_t)1 << 32) + 1;

static inline void write_key(ferry_item it, uint16_t *keys) {
    keys[ferry_global_id(it, 0)] = (uint16_t)(ferry_global_id(it, 0) * 40503);
}
FERRY_KERNEL(write_key, uint16_t *);

/* With `order`, the keys are read through it, and equal ones must have rising indices. */
static inline void check_key(ferry_item it, int *wrong, const uint16_t *keys, const size_t *order) {
    size_t i = ferry_global_id(it, 0);
    size_t at = order != NULL ? order[i] : i;
    size_t expected = i == 0 ? 0 : (i - 1) >> 16;
    bool is_tie = i == 1 || (i > 1 && (i - 2) >> 16 == expected);
    if (at >= ferry_global_size(it, 0) || keys[at] != expected ||
        (order != NULL && is_tie && order[i - 1] >= at)) {
        *wrong = 1;
    }
}
FERRY_KERNEL(check_key, int *, const uint16_t *, const size_t *);

static void sort_and_check(ferry_queue *queue, size_t *order) {
    uint16_t *keys = device_array(queue, key_count * sizeof *keys);
    int *wrong = device_zeros(queue, sizeof *wrong);
    expect_ok(write_key_launch(queue, ferry_range_1d(key_count), keys));
    expect_ok(order != NULL ? ferry_argsort(queue, order, keys, key_count)
                            : ferry_sort(queue, keys, keys, key_count));
    expect_ok(check_key_launch(queue, ferry_range_1d(key_count), wrong, keys, order));
    expect_elements(queue, wrong, int, 0);
}

TEST_ON(ON_GPU, keys_sort_beyond_32_bits) {
    require_free_memory(device, key_count * 2 * sizeof(uint16_t));
    sort_and_check(queue, NULL);
}

TEST_ON(ON_GPU, argsort_gives_indices_beyond_32_bits) {
    require_free_memory(device, key_count * 2 * (sizeof(uint16_t) + sizeof(size_t)));
    sort_and_check(queue, device_array(queue, key_count * sizeof(size_t)));
}
