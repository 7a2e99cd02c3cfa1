/* Progressions, differences, indices and positions beyond 2^32. */
#include "support/test.h"

#include <ferry/adjacent.h>
#include <ferry/gather.h>
#include <ferry/iota.h>
#include <ferry/search.h>

TEST_ON(ON_GPU, indexed_calls_reach_beyond_32_bits) {
    const size_t n = ((size_t)1 << 32) + 5;
    require_free_memory(device, n);
    uint8_t *bytes = device_array(queue, n);
    uint8_t *few = device_zeros(queue, 2);
    size_t *positions = upload(queue, (size_t[]){n - 1, n - 3}, 2 * sizeof *positions);
    expect_ok(ferry_iota(queue, bytes, n, 3, 3));
    expect_ok(ferry_gather(queue, few, bytes, positions, n, 2));
    expect_elements(queue, few, uint8_t, 15, 9);

    /* As an unsigned number, -1 would be in range. */
    const int *negative = upload(queue, (int[]){-1, INT32_MIN}, 2 * sizeof *negative);
    expect_ok(ferry_gather(queue, few, bytes, negative, n, 2));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "indices");
    expect_elements(queue, few, uint8_t, 15, 9);

    expect_ok(ferry_adjacent_difference(queue, bytes, bytes, n));
    expect_ok(ferry_reduce(queue, positions + 1, bytes, n, FERRY_SUM));
    expect_elements(queue, positions, size_t, n - 1, 3 * n);

    expect_ok(ferry_scatter(queue, bytes, few, positions, n, 1));
    expect_ok(ferry_upper_bound(queue, positions, bytes, few, n, 2));
    expect_elements(queue, positions, size_t, n, n - 1);
}
