/* Scans of more than 2^32 elements. */
#include "support/test.h"

#include <ferry/by_key.h>
#include <ferry/scan.h>
#include <ferry/segments.h>

static inline size_t counts_up(size_t i, const uint8_t *bytes) {
    return bytes[i] == (uint8_t)(i + 1);
}

#define FERRY_NAME count_rising_bytes
#define FERRY_TYPE size_t
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT const uint8_t *
#define FERRY_INDEX_FUNCTION counts_up
#include <ferry/algo/reduce.h>

TEST_ON(ON_GPU, scans_reach_beyond_2_to_the_32_elements) {
    const size_t n = ((size_t)1 << 32) + 10005;
    require_free_memory(device, 3 * n);
    uint8_t *bytes = device_array(queue, n);
    expect_ok(ferry_fill(queue, bytes, &(uint8_t){1}, n, 1));

    const size_t *offsets = upload(queue, (size_t[]){1, n - 7, n}, 3 * sizeof *offsets);
    uint64_t *totals = device_zeros(queue, 2 * sizeof *totals);
    expect_ok(ferry_segmented_reduce(queue, totals, bytes, offsets, n, 2, FERRY_SUM));
    expect_elements(queue, totals, uint64_t, n - 8, 7);

    size_t *count = host_zeros(sizeof *count);
    expect_ok(ferry_scan_inclusive(queue, bytes, bytes, n, FERRY_SUM));
    expect_ok(count_rising_bytes(queue, count, bytes, n));
    expect_elements(queue, count, size_t, n);

    uint8_t *keys = device_array(queue, n);
    uint8_t *sums = device_array(queue, n);
    expect_ok(ferry_reduce_by_key(queue, keys, sums, count, bytes, bytes, n, FERRY_SUM));
    expect_elements(queue, count, size_t, n);
    expect_ok(count_rising_bytes(queue, count, sums, n));
    expect_elements(queue, count, size_t, n);
}
