/* For the examples that check a kernel element by element: their inputs, and their last words. */
#ifndef EXAMPLES_CHECKING_H
#define EXAMPLES_CHECKING_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* A number in [0, 1), from the high bits of a linear congruential generator. */
static inline float next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (float)(*state >> 40) * 0x1p-24f;
}

/* Returns the program's exit status. */
static inline int verdict(size_t wrong, size_t count) {
    printf("%zu of %zu numbers are wrong\n%s\n", wrong, count, wrong == 0 ? "PASSED" : "FAILED");
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
