#include "gpu/streamed/counting.h"

void step_by_pointer(ferry_queue *queue, uint32_t *cells, uint32_t digit) {
    char *order = ferry_queue_token(queue);
    int number = ferry_device_omp_number(ferry_queue_device(queue));
#pragma omp target teams distribute parallel for device(number) nowait depend(inout : *order)
    for (int i = 0; i < CELLS; i++) {
        cells[i] = stepped(cells[i], digit);
    }
}

void step_by_clause(ferry_queue *queue, uint32_t *cells, uint32_t digit) {
    char *order = ferry_queue_token(queue);
    int number = ferry_device_omp_number(ferry_queue_device(queue));
#pragma omp target teams distribute parallel for map(cells[0 : CELLS])                             \
    device(number) if (digit != 9) nowait                                                          \
    depend(inout : *order)
    for (int i = 0; i < CELLS; i++) {
        cells[i] = stepped(cells[i], digit);
    }
}
