/* Kernels that use `declare target` variables, in each way that Ferry must find. */
#ifndef TEST_GPU_SUPPORT_VARIABLES_H
#define TEST_GPU_SUPPORT_VARIABLES_H

#include <ferry/ferry.h>

#pragma omp declare target
extern uint32_t external_digit;
/* It is never inlined, and is in another translation unit than the kernel that calls it. */
uint32_t *address_of_remote_digit(void);
#pragma omp end declare target

typedef struct variable_use {
    const char *variable, *kernel;
    /* Steps the first cell by the variable, then adds 1 to the variable. */
    ferry_status (*launch)(ferry_queue *queue, ferry_range range, uint32_t *cells);
    /* Sets the variable in a target region on the default device, and gives its former value. */
    uint32_t (*exchange)(uint32_t digit);
} variable_use;

enum { VARIABLE_USES = 4 };

/* The first is that of external_digit. */
variable_use variable_use_at(size_t index);

/* A kernel from the file of those above, which steps a cell by 7 and uses no variable. */
ferry_status enqueue_neighbour(ferry_queue *queue, uint32_t *cell);

#endif
