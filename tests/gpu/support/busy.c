#include "gpu.h"

#include <omp.h>

struct device_hold {
    uint32_t released, ended;
};

static inline void linger(ferry_item it, volatile uint32_t *released, volatile uint32_t *ended,
                          double seconds) {
    (void)it;
    double start = omp_get_wtime();
    while (!(released && *released) && omp_get_wtime() - start < seconds) {
    }
    if (ended) {
        *ended = 1;
    }
}
FERRY_KERNEL(linger, volatile uint32_t *, volatile uint32_t *, double);

void enqueue_delay(ferry_queue *queue) {
    expect_ok(linger_launch(queue, ferry_range_1d(1), NULL, NULL, DELAY_SECONDS));
}

device_hold *hold_device(ferry_queue *queue) {
    device_hold *hold = (device_hold *)pinned_zeros(queue, sizeof *hold);
    expect_ok(linger_launch(queue, ferry_range_1d(1), &hold->released, &hold->ended, 10));
    return hold;
}

void release_device(device_hold *hold) {
    assert_false(__atomic_load_n(&hold->ended, __ATOMIC_SEQ_CST));
    __atomic_store_n(&hold->released, 1, __ATOMIC_SEQ_CST);
}

static inline void stray(ferry_item it, uintptr_t address) {
    (void)it;
    *(volatile uint32_t *)address = 1;
}
FERRY_KERNEL(stray, uintptr_t);

void enqueue_fault(ferry_queue *queue) {
    expect_ok(stray_launch(queue, ferry_range_1d(1), 256));
}
