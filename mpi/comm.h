/* Checks of MPI's state and results, and the ranks of a node. */
#ifndef FERRY_MPI_COMM_H
#define FERRY_MPI_COMM_H

#include "base/status.h"

#include <ferry/mpi.h>

/* The status for what the MPI function `name` returned. */
ferry_status ferry_mpi_status(const char *call, const char *name, int code);

#define ferry_mpi_call(call, function, ...) ferry_mpi_status(call, #function, function(__VA_ARGS__))

/* Fails unless this thread can make MPI calls on `comm` now. */
ferry_status ferry_mpi_check_comm(const char *call, MPI_Comm comm);

typedef struct ferry_mpi_seat {
    int node;  /* the lowest rank on this one's node */
    int place; /* how many lower ranks are on it */
} ferry_mpi_seat;

/* Collective. */
ferry_status ferry_mpi_find_seat(ferry_mpi_seat *seat, const char *call, MPI_Comm comm);

/* Puts the name of `call` before the message of a call that it made, if that failed. */
ferry_status ferry_mpi_adopt(const char *call, ferry_status status);

/* The first failure of a call that goes on regardless, so that other ranks are not left waiting. */
void ferry_mpi_keep_first(ferry_failure *first, ferry_status status);
ferry_status ferry_mpi_raise(const ferry_failure *first);

#endif
