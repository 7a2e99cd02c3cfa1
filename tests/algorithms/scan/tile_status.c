/* The tags of the look-back's tile status array, whose end no test could reach by launches
 * alone. */
#include "model.h"

#include <ferry/atomic.h>
#include <ferry/detail/algo/common/tile_status.h>

static uint64_t *tile_status_of(ferry_queue *queue) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "board_of", queue);
    uint64_t *tile_status = ferry_detail_builder_workspace(&builder).tile_status;
    expect_ok(ferry_detail_builder_submit(&builder));
    if (!builder.on_groups) {
        skip();
    }
    return tile_status;
}

static inline void exchange_word(ferry_item it, uintptr_t word, uint64_t *value) {
    (void)it;
    *value = ferry_atomic_exchange((uint64_t *)word, *value);
}
FERRY_KERNEL(exchange_word, uintptr_t, uint64_t *);

static uint64_t exchange(ferry_queue *queue, uint64_t *word, uint64_t value) {
    uint64_t *cell = upload(queue, &value, sizeof value);
    expect_ok(exchange_word_launch(queue, ferry_range_1d(1), (uintptr_t)word, cell));
    return *(uint64_t *)download(queue, cell, sizeof *cell);
}

DEVICE_TEST(tags_come_round_and_old_words_are_wiped) {
    enum { old_word = 1000 };
    uint64_t *tile_status = tile_status_of(queue);
    scan_case three_tiles = {INCLUSIVE, TYPE(u32), TYPE(u32), .n = 3 * (size_t)PLAIN_TILE};
    exchange(queue, tile_status, UINT32_MAX - 2);
    for (int launch = 0; launch < 4; launch++) {
        check_scan(queue, three_tiles);
    }
    assert_int_equal(
        exchange(queue, tile_status, old_word * ferry_detail_tile_status_sweep_period - 1), 2);
    exchange(queue, tile_status + old_word, (uint64_t)7 << 32);
    check_scan(queue, three_tiles);
    assert_int_equal(exchange(queue, tile_status + old_word, 0), 0);
}
