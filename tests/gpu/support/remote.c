#include "variables.h"

#pragma omp declare target
uint32_t external_digit;
static uint32_t remote_digit;

__attribute__((noinline, optnone)) uint32_t *address_of_remote_digit(void) {
    return &remote_digit;
}
#pragma omp end declare target
