#include "stateless.h"

#include <ferry/ferry.h>

#include <math.h>
#include <stdio.h>

static inline void mathematics(ferry_item it, double *x) {
    (void)it;
    *x = sin(*x) + pow(*x, 0.25);
}
FERRY_KERNEL(mathematics, double *);

ferry_status enqueue_mathematics(ferry_queue *queue, double *x) {
    return mathematics_launch(queue, ferry_range_1d(1), x);
}

static inline void printing(ferry_item it, unsigned number) {
    (void)it;
    if (number != 0) {
        printf("%s %u\n", "kernel", number);
    }
}
FERRY_KERNEL(printing, unsigned);

ferry_status enqueue_printing(ferry_queue *queue, unsigned number) {
    return printing_launch(queue, ferry_range_1d(1), number);
}

static inline void table_lookup(ferry_item it, uint32_t *cell) {
    (void)it;
    const uint32_t primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
    *cell = primes[*cell];
}
FERRY_KERNEL(table_lookup, uint32_t *);

ferry_status enqueue_table_lookup(ferry_queue *queue, uint32_t *cell) {
    return table_lookup_launch(queue, ferry_range_1d(1), cell);
}

static inline void reversal(ferry_item it, uint32_t *cells) {
    FERRY_SHARED uint32_t tile[BOUNDED_GROUP];
    unsigned rank = ferry_local_rank(it);
    tile[rank] = cells[rank];
    ferry_barrier(it);
    cells[rank] = tile[BOUNDED_GROUP - 1 - rank];
}
FERRY_GROUP_KERNEL_BOUNDED(BOUNDED_GROUP, 2, reversal, uint32_t *);

ferry_status enqueue_bounded_reversal(ferry_queue *queue, uint32_t *cells) {
    return reversal_launch(
        queue, ferry_range_groups(ferry_range_1d(1), ferry_range_1d(BOUNDED_GROUP)), cells);
}
