/* Arrays and kernels for planting faults. The whole suite runs in the checking mode. */
#ifndef TEST_CHECKING_PLANTED_H
#define TEST_CHECKING_PLANTED_H

#include "graphs/recording.h"

enum { CELLS = 100, BYTES = CELLS * sizeof(uint32_t) };

typedef struct pair {
    uint32_t *to;
    const uint32_t *from;
} pair;

/* Each has one item, which does `to[index] = from[0] + 1`. */
ferry_status poke(ferry_queue *queue, uint32_t *to, ptrdiff_t index, const uint32_t *from);
ferry_status poke_by_struct(ferry_queue *queue, pair both, ptrdiff_t index);

/* Zeros, which no work uses. */
uint32_t *labelled_cells(ferry_queue *queue, const char *label);
ferry_queue *labelled_queue(ferry_device *device, const char *label);

#endif
