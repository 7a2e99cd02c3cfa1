#include "constructs/loops.h"

void step_in_order(ferry_queue *queue, uint32_t *cells, uint32_t digit) {
    char *order = ferry_queue_token(queue);
    int number = number_of(queue);
#pragma omp target teams distribute parallel for nowait depend(inout : *order) device(number)      \
    is_device_ptr(cells)
    for (int i = 0; i < CELLS; i++) {
        cells[i] = stepped(cells[i], digit);
    }
}

/* LLVM 19 aborts at `target teams` on a CPU device inside a parallel region. */
void step_now(int number, uint32_t *cells, uint32_t digit) {
#pragma omp target parallel for device(number) is_device_ptr(cells)
    for (int i = 0; i < CELLS; i++) {
        cells[i] = stepped(cells[i], digit);
    }
}

uint32_t first_cell(ferry_queue *queue, const uint32_t *cells) {
    uint32_t value = 0;
    int number = number_of(queue);
#pragma omp target device(number) is_device_ptr(cells) map(from : value)
    value = cells[0];
    return value;
}

static ferry_status delay(void *unused) {
    (void)unused;
    let_others_run();
    return FERRY_OK;
}

void enqueue_delay(ferry_queue *queue) {
    (void)ferry_enqueue(queue, delay, NULL, 0);
}
