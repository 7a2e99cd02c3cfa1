/* A grid over all ranks whose every byte follows from its global place, so that a rank knows what
 * its halos must hold without asking another. */
#ifndef TEST_MPI_GRID_H
#define TEST_MPI_GRID_H

#include "world.h"

typedef struct grid {
    int dims;
    int ranks[3], periodic[3];
    size_t least[3]; /* the block at coordinate c has least + c elements */
    size_t depth[3];
    size_t padding; /* beyond the halo, on every side */
    bool corners;
    unsigned absent; /* a bit for each rank that the others do not take for a neighbour */

    /* From grid_start(). */
    MPI_Comm comm;
    int coordinates[3];
    ferry_halo_block block;
} grid;

/* Collective. The communicator lasts until the end of the test. */
grid grid_start(grid shape);

/* All ranks in a periodic row along dimension 0, with blocks of about 4 x 3 x 2 and depth 1. */
grid ring(void);

typedef struct field {
    ferry_pitched array;
    size_t bytes;
    void *before, *after; /* on the host: the whole array, before and after an exchange */
} field;

/* Each `series` has other values. */
field make_field(ferry_queue *queue, const grid *on, size_t elem_size, unsigned series);

#define expect_exchanged(queue, of) expect_contents(queue, (of).array.data, (of).after, (of).bytes)
#define expect_untouched(queue, of) expect_contents(queue, (of).array.data, (of).before, (of).bytes)

/* For one field of doubles. */
ferry_halo *plan_doubles(ferry_queue *queue, const grid *on, ferry_halo_route route);

/* Collective. The routes that work on the queue's device with this MPI are those from
 * FERRY_HALO_PINNED to this. */
ferry_halo_route last_route(ferry_queue *queue);

#endif
