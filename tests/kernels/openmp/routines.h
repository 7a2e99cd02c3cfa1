/* Routines with OpenMP directives of their own, as a program has before it has kernels. */
#ifndef TEST_KERNELS_ROUTINES_H
#define TEST_KERNELS_ROUTINES_H

#include <stdint.h>

enum { ROW = 8, ROUTINES = 17 };

/* Each adds first + k to row[k], for k below ROW, in its own way. */
void count_by(unsigned routine, uint32_t *row, uint32_t first);

/* The same, by whichever function the pointer names. */
typedef void counter(uint32_t *row, uint32_t first);
counter *choose_counter(unsigned choice);

/* Adds 1 to each of two totals, in a critical section. */
void count_exclusively(uint32_t *totals);

/* The threads that a parallel region gets, each counted in a local of the caller. */
uint32_t count_threads(void);

#endif
