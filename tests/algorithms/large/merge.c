/* Merges and sorts of more than 2^32 elements, which are verified on the device. */
#include "support/test.h"

#include <ferry/merge.h>
#include <ferry/segmented_sort.h>

/* Each of the 256 keys comes this often in one half of the array. */
static const size_t repeats = ((size_t)1 << 23) + 3;

static inline void deal_key(ferry_item it, uint8_t *keys) {
    keys[ferry_global_id(it, 0)] = (uint8_t)(ferry_global_id(it, 0) * 167);
}
FERRY_KERNEL(deal_key, uint8_t *);

static inline void check_key(ferry_item it, const uint8_t *keys, size_t run, uint32_t *wrong) {
    if (keys[ferry_global_id(it, 0)] != (uint8_t)(ferry_global_id(it, 0) / run)) {
        *wrong = 1;
    }
}
FERRY_KERNEL(check_key, const uint8_t *, size_t, uint32_t *);

static void expect_runs(ferry_queue *queue, const uint8_t *keys, size_t n, size_t run) {
    uint32_t *wrong = device_zeros(queue, sizeof *wrong);
    expect_ok(check_key_launch(queue, ferry_range_1d(n), keys, run, wrong));
    expect_elements(queue, wrong, uint32_t, 0);
}

TEST_ON(ON_GPU, merges_and_segmented_sorts_reach_beyond_32_bits) {
    const size_t half = 256 * repeats;
    const size_t n = 2 * half;
    require_free_memory(device, 3 * n);
    uint8_t *keys = device_array(queue, n);
    uint8_t *out = device_array(queue, n);
    const size_t *halves = upload(queue, (size_t[]){0, half, n}, 3 * sizeof *halves);
    const size_t *whole = upload(queue, (size_t[]){0, n}, 2 * sizeof *whole);
    expect_ok(deal_key_launch(queue, ferry_range_1d(n), keys));

    expect_ok(ferry_segmented_sort(queue, out, keys, whole, n, 1));
    expect_runs(queue, out, n, 2 * repeats);
    expect_ok(ferry_segmented_sort(queue, keys, keys, halves, n, 2));
    expect_runs(queue, keys, n, repeats);
    expect_ok(ferry_fill(queue, out, &(uint8_t){7}, n, 1));
    expect_ok(ferry_merge(queue, out, keys, keys + half, half, half));
    expect_runs(queue, out, n, 2 * repeats);
}
