/* Helpers for all the other files. */
#include "parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

_Noreturn void give_up(const char *what) {
    fprintf(stderr, "The stand-in driver needs %s.\n", what);
    abort();
}

bool is_in_state(const char *state) {
    const char *present = getenv("STANDIN_STATE");
    return present && strcmp(present, state) == 0;
}

void *new_zeros(size_t bytes) {
    void *memory = calloc(1, bytes);
    require(memory != NULL, "more memory");
    return memory;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
