/* Kernels that are built into programs and libraries of several kinds. */
#ifndef TEST_GPU_LINKING_EXERCISE_H
#define TEST_GPU_LINKING_EXERCISE_H

#include <stdbool.h>

/* Runs them on a GPU's stream engine, and checks their results and which of them fall back. It
 * prints what is wrong, and returns whether all is right. */
bool exercise(void);

#endif
