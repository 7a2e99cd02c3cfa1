#include "plugin.h"

#include <ferry/ferry.h>

#include <stdio.h>

static void check(ferry_status status) {
    if (status != FERRY_OK) {
        fprintf(stderr, "%s\n", ferry_last_error());
    }
}

static ferry_queue *queue_of(size_t device) {
    return device < ferry_device_count() ? ferry_device_queue(ferry_device_get(device)) : NULL;
}

static uint32_t *make_cell(ferry_queue *queue) {
    uint32_t *cell = ferry_alloc(queue, 1, sizeof *cell);
    check(ferry_fill(queue, cell, &(uint32_t){0}, 1, sizeof *cell));
    return cell;
}

static inline void append(ferry_item it, uint32_t *cell) {
    (void)it;
    *cell = *cell * 10 + DIGIT;
}
FERRY_KERNEL(append, uint32_t *);

static void append_digit(ferry_queue *queue, uint32_t *cell) {
    check(append_launch(queue, ferry_range_1d(1), cell));
    check(ferry_queue_wait(queue));
#pragma omp target is_device_ptr(cell) device(ferry_device_omp_number(ferry_queue_device(queue)))
    *cell = *cell * 10 + DIGIT;
}

static uint32_t take_cell(ferry_queue *queue, uint32_t *cell) {
    uint32_t value = 0;
    check(ferry_copy(queue, &value, cell, sizeof value));
    check(ferry_free(queue, cell));
    check(ferry_queue_wait(queue));
    return value;
}

const plugin *plugin_functions(void);
const plugin *plugin_functions(void) {
    static const plugin functions = {queue_of, make_cell, append_digit, take_cell};
    return &functions;
}
