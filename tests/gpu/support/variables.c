#include "variables.h"

#include "support/step.h"

#pragma omp declare target
static uint32_t static_digit;
static uint32_t array_of_digits[100];
#pragma omp end declare target

#define DEFINE_USE(name, variable)                                                                 \
    static inline void step_by_##name(ferry_item it, uint32_t *cells) {                            \
        (void)it;                                                                                  \
        *cells = stepped(*cells, (variable)++);                                                    \
    }                                                                                              \
    FERRY_KERNEL(step_by_##name, uint32_t *);                                                      \
    static uint32_t exchange_##name(uint32_t digit) {                                              \
        uint32_t former = 0;                                                                       \
        _Pragma("omp target map(from : former)") {                                                 \
            former = (variable);                                                                   \
            (variable) = digit;                                                                    \
        }                                                                                          \
        return former;                                                                             \
    }

#define USE(name, variable)                                                                        \
    {#variable, "step_by_" #name "_launch", step_by_##name##_launch, exchange_##name}

DEFINE_USE(external, external_digit)
DEFINE_USE(static, static_digit)
DEFINE_USE(element, array_of_digits[57])
DEFINE_USE(callee, *address_of_remote_digit())

variable_use variable_use_at(size_t index) {
    const variable_use uses[VARIABLE_USES] = {
        USE(external, external_digit), USE(static, static_digit), USE(element, array_of_digits),
        USE(callee, remote_digit)};
    return uses[index];
}

static inline void neighbour(ferry_item it, uint32_t *cell) {
    (void)it;
    *cell = stepped(*cell, 7);
}
FERRY_KERNEL(neighbour, uint32_t *);

ferry_status enqueue_neighbour(ferry_queue *queue, uint32_t *cell) {
    return neighbour_launch(queue, ferry_range_1d(1), cell);
}
