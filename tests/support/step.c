#include "test.h"

static inline void step(ferry_item it, uint32_t *cells, uint32_t digit) {
    size_t i = ferry_global_id(it, 0);
    cells[i] = stepped(cells[i], digit);
}
FERRY_KERNEL(step, uint32_t *, uint32_t);

ferry_status enqueue_step(ferry_queue *queue, uint32_t *cells, size_t count, uint32_t digit) {
    return step_launch(queue, ferry_range_1d(count), cells, digit);
}

void expect_cells(ferry_queue *queue, const uint32_t *cells, size_t count, uint32_t value) {
    const uint32_t *found = download(queue, cells, count * sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(found[i], value);
    }
}

void expect_still_zero(ferry_device *device, const uint32_t *cells, size_t count) {
    let_others_run();
    if (!ferry_checking_is_on()) {
        expect_cells(test_queue(device, 0), cells, count, 0);
    }
}
