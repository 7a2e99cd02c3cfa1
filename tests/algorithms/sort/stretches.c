/* A GPU sorts 2^30 keys in a launch, and hands its totals on to the next. Here that is far fewer.
 * The instance also ranks its keys as it would if lanes' atomic adds came out of order. */
#include "support/test.h"

#include <ferry/detail/arch/tuning/sort.h>

#undef FERRY_DETAIL_RADIX_ROWS
#undef FERRY_DETAIL_RADIX_STRETCH
#undef FERRY_DETAIL_RADIX_TRIES_LANE_ORDER
#define FERRY_DETAIL_RADIX_TRIES_LANE_ORDER 0
#define FERRY_DETAIL_RADIX_ROWS(key, value) FERRY_DETAIL_RADIX_SHORT_ROWS
#define FERRY_DETAIL_RADIX_STRETCH 13000

#define FERRY_NAME sort_in_stretches
#define FERRY_KEY_TYPE uint16_t
#include <ferry/detail/algo/sort/instance.h>

DEVICE_TEST(totals_carry_from_one_stretch_to_the_next) {
    const size_t n = 40001;
    const size_t bytes = n * sizeof(uint16_t);
    uint16_t *keys = random_bytes(bytes);
    void *sorted = upload(queue, keys, bytes);
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "sort_in_stretches", queue);
    sort_in_stretches(&builder, (ferry_detail_radix_job){
                                    .keys_in = sorted, .keys_out = sorted, .n = n, .end_bit = 16});
    expect_ok(ferry_detail_builder_submit(&builder));

    size_t *counts = host_zeros((UINT16_MAX + 1) * sizeof *counts);
    for (size_t i = 0; i < n; i++) {
        counts[keys[i]]++;
    }
    for (size_t i = 0, key = 0; i < n; i++, counts[key]--) {
        while (counts[key] == 0) {
            key++;
        }
        keys[i] = (uint16_t)key;
    }
    expect_contents(queue, sorted, keys, bytes);
}
