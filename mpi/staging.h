/* Takes the values of a reduction to the host, and its result back. */
#ifndef FERRY_MPI_STAGING_H
#define FERRY_MPI_STAGING_H

#include "comm.h"

/* The first failure sticks, and later steps do nothing. All zeros but the first two to start. */
typedef struct ferry_mpi_stage {
    const char *call;
    ferry_queue *queue;
    ferry_status status;
    void *values; /* pinned */
    void *out;
    size_t out_bytes;
    bool out_is_on_host;
} ferry_mpi_stage;

/* Checks the queue and the output, and allocates `bytes` of values. */
void ferry_mpi_stage_begin(ferry_mpi_stage *stage, void *out, size_t out_bytes, size_t bytes);

/* Waits for the queue, and leaves as many bytes of `in` in the values as the output has. */
void ferry_mpi_stage_fetch(ferry_mpi_stage *stage, const void *in);

/* Delivers the start of the values, and frees them even after a failure. */
ferry_status ferry_mpi_stage_end(ferry_mpi_stage *stage);

#endif
